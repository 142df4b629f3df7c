import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Stat, Stats } from '@/components/ui';
import { messages } from './messages';
import type { Replayed } from './types';

export function Headline({ replayed: { figures, runAhead, runs, threshold } }: { replayed: Replayed }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const { speedUp, ceiling, coverage, hitRate, commits, reads, launches, serialMs } = figures;
  return (
    <Stats>
      <Stat
        label={t('figure.speedUp')}
        value={format.speedUp(speedUp)}
        tone="commit"
        hint={t('meaning.speedUp')}
        detail={t('headline.atThreshold', { threshold })}
      />
      <Stat label={t('figure.ceiling')} value={format.speedUp(ceiling)} detail={t('meaning.ceiling')} />
      <Stat
        label={words('figure.coverage')}
        value={format.percent(coverage)}
        hint={words('meaning.coverage')}
        detail={t('headline.ofReads', { commits, reads })}
      />
      <Stat
        label={words('figure.hitRate')}
        value={format.percent(hitRate)}
        hint={words('meaning.hitRate')}
        detail={t('headline.ofLaunches', { commits, launches })}
      />
      <Stat
        label={t('figure.savedPerRun')}
        value={format.duration((serialMs - serialMs / speedUp) / runs)}
        detail={t('headline.ofTime', { time: format.duration(serialMs / runs) })}
      />
      {runAhead && (
        <Stat
          label={t('ahead.title')}
          value={format.duration(runAhead.savedMs)}
          hint={t('ahead.hint', { speedUp: format.speedUp(runAhead.speedUpWithout) })}
          detail={t('ahead.cost', {
            tokens: format.compact(runAhead.wastedTokens),
            calls: format.percent(runAhead.extraModelCalls),
          })}
        />
      )}
    </Stats>
  );
}
