import { CartesianGrid, LabelList, Line, LineChart, ReferenceDot, ResponsiveContainer, XAxis, YAxis } from 'recharts';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { chart } from '@/components/ui';
import { messages } from './messages';
import type { Replayed } from './types';

const LABEL = { fill: 'var(--color-muted)', fontSize: 11 };

/** The buttons beside it give the same figures as text. */
export function Curve({ points, chosen }: { points: Replayed['curve']['points']; chosen: number }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const data = points.map(({ threshold, coverage, wasteRate }) => ({
    threshold,
    coverage: coverage ?? 0,
    waste: wasteRate ?? 0,
  }));
  const tenths = Math.max(1, ...data.map((point) => Math.ceil(point.waste * 10)));
  const wasteTicks = Array.from({ length: tenths + 1 }, (_, tenth) => tenth / 10);
  const mark = data.find((point) => point.threshold === chosen);
  return (
    <div role="img" aria-label={t('curve.title')} className="h-52">
      <ResponsiveContainer>
        <LineChart data={data} margin={{ ...chart.margin, top: 20, right: 24 }} accessibilityLayer={false}>
          <CartesianGrid {...chart.grid} />
          <XAxis
            {...chart.xAxis}
            dataKey="waste"
            type="number"
            height={40}
            ticks={wasteTicks}
            domain={[0, wasteTicks.at(-1) ?? 1]}
            tickFormatter={format.percent}
            label={{ value: words('figure.wasteRate'), position: 'insideBottom', ...LABEL }}
          />
          <YAxis
            {...chart.yAxis}
            domain={[0, 1]}
            tickFormatter={format.percent}
            label={{
              value: words('figure.coverage'),
              angle: -90,
              position: 'insideLeft',
              style: { textAnchor: 'middle' },
              ...LABEL,
            }}
          />
          <Line {...chart.line('call')} dataKey="coverage" dot={{ r: 3, fill: chart.colour('call') }} activeDot={false}>
            <LabelList dataKey="threshold" position="top" offset={10} {...LABEL} />
          </Line>
          {mark && (
            <ReferenceDot
              x={mark.waste}
              y={mark.coverage}
              r={7}
              fill="none"
              stroke={chart.colour('commit')}
              strokeWidth={2}
            />
          )}
        </LineChart>
      </ResponsiveContainer>
    </div>
  );
}
