import { outcomeMessages, useT } from '@/components/i18n';
import type { Overview } from './filter';
import { messages } from './messages';
import { TimeChart } from './time-chart';

export function Charts({ overview }: { overview: Overview }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const { launches, commits, discards, open } = overview.current.figures;

  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <TimeChart
        title={t('charts.rates')}
        description={t('charts.ratesNote')}
        overview={overview}
        shape="lines"
        unit="percent"
        series={[
          { label: words('figure.hitRate'), tone: 'commit', value: ({ figures }) => figures.hitRate },
          { label: words('figure.coverage'), tone: 'call', value: ({ figures }) => figures.coverage },
          {
            label: words('figure.wasteRate'),
            tone: 'discard',
            dashed: true,
            value: ({ figures }) => figures.wasteRate,
          },
        ]}
      />
      <TimeChart
        title={t('charts.launches')}
        description={t('charts.account', { launches, commits, discards, open })}
        overview={overview}
        shape="bars"
        unit="compact"
        series={[
          { label: words('outcome.commit'), tone: 'commit', value: ({ figures }) => figures.commits },
          { label: words('outcome.discard'), tone: 'discard', value: ({ figures }) => figures.discards },
          { label: t('open'), tone: 'speculation', value: ({ figures }) => figures.open },
        ]}
      />
      <TimeChart
        title={words('figure.timeSaved')}
        description={t('charts.savedNote')}
        overview={overview}
        shape="bars"
        unit="duration"
        outcome="commits"
        series={[
          { label: t('charts.byReads'), tone: 'commit', value: ({ figures }) => figures.savedMs },
          { label: t('charts.byRunAhead'), tone: 'think', value: ({ figures }) => figures.modelSavedMs },
        ]}
      />
      <TimeChart
        title={t('charts.wait')}
        description={t('wait.hint')}
        overview={overview}
        shape="lines"
        unit="duration"
        series={[
          { label: 'p50', tone: 'call', value: ({ p50Ms }) => p50Ms },
          { label: 'p95', tone: 'muted', dashed: true, value: ({ p95Ms }) => p95Ms },
        ]}
      />
    </div>
  );
}
