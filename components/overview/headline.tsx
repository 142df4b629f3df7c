import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Stat, Stats } from '@/components/ui';
import type { Overview } from './filter';
import { messages } from './messages';

export function Headline({ overview: { current, previous } }: { overview: Overview }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const [now, before] = [current.figures, previous.figures];

  /** What the figure is made of, then what it was in the period before. */
  const detail = (madeOf: string, was: string) => (
    <>
      <span className="block">{madeOf}</span>
      {before.calls > 0 && <span className="block">{t('before', { figure: was })}</span>}
    </>
  );
  const share = (name: 'hitRate' | 'wasteRate' | 'coverage', madeOf: string) => ({
    label: words(`figure.${name}`),
    hint: words(`meaning.${name}`),
    value: format.percent(now[name]),
    detail: detail(madeOf, format.percent(before[name])),
  });

  return (
    <Stats>
      <Stat tone="commit" {...share('hitRate', t('ofLaunches', { part: now.commits, whole: now.launches }))} />
      <Stat tone="call" {...share('coverage', t('ofReads', { part: now.commits, whole: now.reads }))} />
      <Stat tone="discard" {...share('wasteRate', t('ofLaunches', { part: now.discards, whole: now.launches }))} />
      <Stat
        label={words('figure.timeSaved')}
        hint={words('meaning.timeSaved')}
        value={format.duration(now.timeSavedMs)}
        detail={detail(t('stillWaited', { time: format.duration(now.waitedMs) }), format.duration(before.timeSavedMs))}
      />
      <Stat
        label={t('wait.label')}
        hint={t('wait.hint')}
        value={format.duration(current.p50Ms)}
        detail={detail(
          `p95 ${format.duration(current.p95Ms)}`,
          `${format.duration(previous.p50Ms)} / ${format.duration(previous.p95Ms)}`,
        )}
      />
      <Stat
        label={t('load.label')}
        hint={t('load.hint')}
        value={format.percent(now.extraLoad)}
        detail={detail(
          t('load.cost', { cost: format.cost(now.wastedCost) }),
          `${format.percent(before.extraLoad)} / ${format.cost(before.wastedCost)}`,
        )}
      />
    </Stats>
  );
}
