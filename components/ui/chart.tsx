import { colourOf, type Tone } from './tones';

const axis = { tickLine: false, axisLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } };

/** Props to spread on Recharts' parts, so that every chart looks alike and follows the theme. */
export const chart = {
  colour: colourOf,
  margin: { top: 8, right: 12, bottom: 0, left: 0 },
  grid: { stroke: 'var(--color-line)', vertical: false },
  xAxis: { ...axis, minTickGap: 40, tickMargin: 6 },
  yAxis: { ...axis, width: 56 },
  line: (tone: Tone) => ({ stroke: colourOf(tone), strokeWidth: 1.75, dot: false, isAnimationActive: false }),
  bar: (tone: Tone) => ({ fill: colourOf(tone), fillOpacity: 0.85, maxBarSize: 28, isAnimationActive: false }),
  tooltip: {
    isAnimationActive: false,
    cursor: { stroke: 'var(--color-edge)', fill: 'var(--color-sunken)' },
    labelStyle: { color: 'var(--color-muted)', marginBottom: 2 },
    itemStyle: { padding: 0 },
    contentStyle: {
      background: 'var(--color-surface)',
      border: '1px solid var(--color-line)',
      borderRadius: 8,
      boxShadow: '0 4px 12px rgb(0 0 0 / 0.12)',
      fontSize: 12,
    },
  },
};

export function ChartLegend({ items }: { items: { label: string; tone: Tone; dashed?: boolean }[] }) {
  return (
    <ul className="text-muted flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {items.map(({ label, tone, dashed }) => (
        <li key={label} className="flex items-center gap-1.5">
          <span
            className="w-4 border-t-2"
            style={{ borderColor: colourOf(tone), borderStyle: dashed ? 'dashed' : 'solid' }}
          />
          {label}
        </li>
      ))}
    </ul>
  );
}
