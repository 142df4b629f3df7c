'use client';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { Bar, CartesianGrid, ComposedChart, Line, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormat, useT } from '@/components/i18n';
import { Card, chart, ChartLegend } from '@/components/ui';
import { CLICKABLE, useScale, type Series, type Unit } from './scale';
import { useDrill, type Overview, type Point } from './filter';
import { messages } from './messages';

const DAY = 86_400_000;

interface TimeChartProps {
  title: string;
  description?: string;
  overview: Overview;
  /** Bars are stacked. */
  shape: 'lines' | 'bars';
  series: Series<Point>[];
  unit: Unit;
  /** Narrows the sessions that a click leads to. */
  outcome?: string;
}

export function TimeChart({ title, description, overview, shape, series, unit, outcome }: TimeChartProps) {
  const t = useT(messages);
  const format = useFormat();
  const router = useRouter();
  const drill = useDrill(overview);
  const { points, from, to, stepMs } = overview;
  const combine = shape === 'bars' ? (a: number, b: number) => a + b : (a: number, b: number) => Math.max(a, b);
  const heights = points.map((point) => series.map(({ value }) => value(point) ?? 0).reduce(combine));
  const { show, axis } = useScale(unit, Math.max(...heights));
  const tick = stepMs >= DAY ? format.date : to - from > 2 * DAY ? format.dayAndTime : format.time;

  function openPoint({ activeLabel }: { activeLabel?: string | number }) {
    const point = points.find(({ from }) => from === activeLabel);
    if (point) router.push(drill({ from: point.from, to: point.to, outcome }));
  }

  return (
    <Card
      title={title}
      description={description}
      actions={
        <Link className="link text-xs" href={drill({ outcome })} aria-label={t('sessionsOf', { title })}>
          {t('sessions')}
        </Link>
      }
    >
      <ResponsiveContainer height={190} className="**:cursor-pointer">
        <ComposedChart {...CLICKABLE} data={points} margin={chart.margin} onClick={openPoint} aria-label={title}>
          <CartesianGrid {...chart.grid} />
          <XAxis {...chart.xAxis} dataKey="from" scale="band" tickFormatter={(at: number) => tick(at)} />
          <YAxis {...chart.yAxis} {...axis} />
          <Tooltip
            {...chart.tooltip}
            labelFormatter={(at) => format.dayAndTime(Number(at))}
            formatter={(value) => show(Number(value))}
          />
          {series.map(({ label, tone, dashed, value }) =>
            shape === 'bars' ? (
              <Bar key={label} {...chart.bar(tone)} name={label} dataKey={value} stackId="all" />
            ) : (
              <Line
                key={label}
                {...chart.line(tone)}
                name={label}
                dataKey={value}
                strokeDasharray={dashed ? '4 3' : undefined}
                // Without dots, a point between two quiet ones would not show at all.
                dot={{ r: 1.5, fill: chart.colour(tone), strokeDasharray: 'none' }}
              />
            ),
          )}
        </ComposedChart>
      </ResponsiveContainer>
      <ChartLegend items={series} />
    </Card>
  );
}
