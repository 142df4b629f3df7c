import {
  CartesianGrid,
  ReferenceLine,
  ResponsiveContainer,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
  ZAxis,
} from 'recharts';
import { useFormat, useT } from '@/components/i18n';
import { Card, chart, ChartLegend } from '@/components/ui';
import { messages } from './messages';
import type { Model } from './transitions';

const SHARES = { type: 'number' as const, domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1] };

export function Calibration({ bands }: { bands: Model['calibration'] }) {
  const t = useT(messages);
  const format = useFormat();
  const seen = bands.filter(({ count }) => count > 0);
  const percent = (share: number) => format.percent(share);

  return (
    <Card title={t('calibration.title')} description={t('calibration.note')}>
      {seen.length === 0 ? (
        <p className="text-muted">{t('calibration.none')}</p>
      ) : (
        <>
          <ResponsiveContainer height={340}>
            <ScatterChart margin={{ ...chart.margin, right: 20, top: 14 }} aria-label={t('calibration.title')}>
              <CartesianGrid {...chart.grid} vertical />
              <XAxis
                {...chart.xAxis}
                {...SHARES}
                minTickGap={8}
                dataKey="predicted"
                name={t('calibration.predicted')}
                tickFormatter={percent}
              />
              <YAxis
                {...chart.yAxis}
                {...SHARES}
                dataKey="observed"
                name={t('calibration.observed')}
                tickFormatter={percent}
              />
              <ZAxis dataKey="count" name={t('calibration.count')} range={[30, 260]} />
              <ReferenceLine
                segment={[
                  { x: 0, y: 0 },
                  { x: 1, y: 1 },
                ]}
                stroke={chart.colour('muted')}
                strokeDasharray="4 3"
              />
              <Tooltip
                {...chart.tooltip}
                itemStyle={{ color: 'var(--color-ink)' }}
                formatter={(value, name) =>
                  name === t('calibration.count') ? format.number(Math.round(Number(value))) : percent(Number(value))
                }
              />
              <Scatter data={seen} line fill={chart.colour('speculation')} isAnimationActive={false} />
            </ScatterChart>
          </ResponsiveContainer>
          <ChartLegend
            items={[
              { label: t('calibration.model'), tone: 'speculation' },
              { label: t('calibration.perfect'), tone: 'muted', dashed: true },
            ]}
          />
        </>
      )}
    </Card>
  );
}
