import type { Figures } from '@forerun/engine/events';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Stat, Stats } from '@/components/ui';
import { messages } from './messages';

export function SessionFigures({ figures, lengthMs }: { figures: Figures; lengthMs: number }) {
  const t = useT(messages);
  const shared = useT(outcomeMessages);
  const format = useFormat();
  const { launches, commits, discards, open, reads } = figures;
  const named = (name: 'hitRate' | 'wasteRate' | 'coverage' | 'timeSaved') => ({
    label: shared(`figure.${name}`),
    hint: shared(`meaning.${name}`),
  });
  const ahead = { saved: format.duration(figures.modelSavedMs), tokens: format.number(figures.wastedTokens) };
  // An agent that does not route its model through the session leaves its thinking untimed.
  const waits = {
    tools: format.duration(figures.waitedMs),
    model: format.duration(figures.modelCalls ? figures.modelWaitedMs : null),
  };
  return (
    <Stats>
      <Stat label={t('column.length')} value={format.duration(lengthMs)} detail={t('waited', waits)} />
      <Stat
        {...named('timeSaved')}
        value={format.duration(figures.timeSavedMs)}
        tone={figures.timeSavedMs > 0 ? 'commit' : undefined}
        detail={figures.modelLaunches > 0 && t('aheadSaved', ahead)}
      />
      <Stat
        {...named('hitRate')}
        value={format.percent(figures.hitRate)}
        detail={t('ledger', { launches, commits, discards, open })}
      />
      <Stat {...named('coverage')} value={format.percent(figures.coverage)} detail={t('covered', { commits, reads })} />
      <Stat
        {...named('wasteRate')}
        value={format.percent(figures.wasteRate)}
        detail={t('discarded', { discards, launches })}
      />
    </Stats>
  );
}
