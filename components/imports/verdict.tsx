import { CircleCheck, CircleX } from 'lucide-react';
import { useFormat, useT } from '@/components/i18n';
import { Card } from '@/components/ui';
import { messages } from './messages';
import type { Report } from './types';

export function Verdict({ report }: { report: Report }) {
  const t = useT(messages);
  const format = useFormat();
  const { verdict, toolCalls, untimedCalls, modelSteps, untimedModelSteps, blindCalls, recordings, replayed } = report;
  const notes = [
    replayed && t(replayed.runs < recordings ? 'basis.sample' : 'basis.all', { runs: replayed.runs, recordings }),
    replayed && t(replayed.atRecordedPace ? 'basis.together' : 'basis.alone'),
    untimedCalls ? t('basis.toolsAssumed', { untimed: untimedCalls, all: toolCalls }) : t('basis.toolsRecorded'),
    untimedModelSteps
      ? t('basis.modelAssumed', { untimed: untimedModelSteps, all: modelSteps })
      : t('basis.modelRecorded'),
    blindCalls > 0 && t('basis.blind', { count: blindCalls }),
  ];
  return (
    <Card title={t('signs.title')} description={t('signs.description')}>
      <ul className="flex flex-col gap-3">
        {verdict.points.map(({ point, value, target, met }) => {
          const Icon = met ? CircleCheck : CircleX;
          const show = point === 'read-time' || point === 'next-tool' ? format.percent : format.number;
          return (
            <li key={point} className="flex items-start gap-2.5">
              <Icon
                role="img"
                aria-hidden={false}
                aria-label={t(met ? 'signs.met' : 'signs.unmet')}
                className={`mt-0.5 size-4 shrink-0 ${met ? 'text-commit' : 'text-discard'}`}
              />
              <div className="min-w-0 flex-1">
                <p className="font-medium">{t(`signs.${point}`)}</p>
                <p className="text-muted text-xs">{t(`wanted.${point}`, { target: show(target) })}</p>
              </div>
              <span className="text-base font-semibold tabular-nums">{show(value)}</span>
            </li>
          );
        })}
      </ul>
      <p className="text-muted mt-4 border-t pt-3 text-xs">{notes.filter(Boolean).join(' ')}</p>
    </Card>
  );
}
