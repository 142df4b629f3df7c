import { Check } from 'lucide-react';
import { useT } from '@/components/i18n';
import { Badge, Card, Facts, Notice } from '@/components/ui';
import { messages } from './messages';
import type { Standing } from './standings';

/** What the agent said in the end: speculation must change when it answers, and never what. */
export function Answers({ standings }: { standings: Standing[] }) {
  const t = useT(messages);
  if (standings.some(({ finish }) => !finish)) return null;
  const failures = standings.filter(({ finish }) => finish?.error !== undefined);
  if (failures.length > 0) {
    return failures.map(({ lane, finish }) => (
      <Notice key={lane} tone="danger" title={t('laneFailed', { lane: t(`lane.${lane}`) })}>
        {finish?.error}
      </Notice>
    ));
  }
  const answer = standings[0]?.finish?.answer;
  const same = standings.every(({ finish }) => finish?.answer === answer);
  const verdict = same ? (
    <Badge tone="commit">
      <Check aria-hidden />
      {t('sameAnswer')}
    </Badge>
  ) : (
    <Badge tone="warning">{t('differentAnswers')}</Badge>
  );
  return (
    <Card title={t('answer')} actions={verdict}>
      {same ? (
        <p className="whitespace-pre-line">{answer}</p>
      ) : (
        <Facts items={standings.map(({ lane, finish }) => [t(`lane.${lane}`), finish?.answer])} />
      )}
    </Card>
  );
}
