import { useFormat, useT } from '@/components/i18n';
import { Facts } from '@/components/ui';
import { missOf } from '../describe';
import type { Lane } from '../lanes';
import type { Span } from '../spans';
import { messages } from './messages';

export function SpanFacts({ span, lane }: { span: Span; lane: Lane }) {
  const t = useT(messages);
  const format = useFormat();
  const miss = missOf(span);
  const early = span.kind === 'speculation' ? span : undefined;
  const discard = early?.ended?.type === 'speculation.discarded' ? early.ended : undefined;
  const guess = span.kind === 'skip' || early?.began.trigger === 'prediction' ? span.began : undefined;
  const write = miss?.outdatedBy ?? discard?.outdatedBy;
  const elsewhere = write?.sessionId !== undefined && write.sessionId !== span.began.sessionId;
  const timed = span.kind !== 'message' && span.kind !== 'skip';
  const until = early?.readyAt ?? span.end;
  const ifAny = (figure: number | undefined, show: (figure: number) => string) => (figure ? show(figure) : undefined);
  return (
    <div className="text-xs">
      <Facts
        items={[
          [t('fact.lane'), lane.title],
          [t('fact.began'), `${format.dateTime(span.began.at)} (+${format.offset(span.start)})`],
          [t(early ? 'fact.took' : 'fact.waited'), timed && until !== undefined && format.duration(until - span.start)],
          [t('fact.probability'), guess && 'probability' in guess && format.percent(guess.probability)],
          [t('fact.outdatedBy'), write && (elsewhere ? t('otherSession', { tool: write.tool }) : write.tool)],
          [t('fact.wouldSave'), ifAny(miss?.wouldSaveMs, format.duration)],
          [t('fact.cost'), ifAny(discard?.cost, format.cost)],
          [t('fact.tokens'), ifAny(discard?.tokens, format.number)],
          [t('fact.critical'), timed && t(lane.critical.has(span.id) ? 'yes' : 'no')],
        ]}
      />
    </div>
  );
}
