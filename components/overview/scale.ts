import { useFormat } from '@/components/i18n';
import type { Tone } from '@/components/ui';

export type Unit = 'percent' | 'compact' | 'duration';

export interface Series<Row> {
  label: string;
  tone: Tone;
  dashed?: boolean;
  value: (row: Row) => number | null;
}

const MAX_STEPS = 5;

/** Axis ticks from zero that are round in the unit they are written in: 2 min rather than 95 s. */
function ticksUpTo(max: number, unit: Unit) {
  if (unit === 'percent') return [0, 0.25, 0.5, 0.75, 1];
  const least = max / MAX_STEPS;
  const base = (unit === 'duration' && [3_600_000, 60_000].find((size) => least > size / 3)) || 1;
  const power = base * 10 ** Math.floor(Math.log10(Math.max(1, least / base)));
  const step = power * ([1, 2, 5].find((times) => power * times >= least) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(max / step)) + 1 }, (_, index) => index * step);
}

/** How to write a chart's values, and the props of their axis. */
export function useScale(unit: Unit, max: number) {
  const show = useFormat()[unit];
  const ticks = ticksUpTo(max, unit);
  const tickFormatter = (value: number) => (value ? show(value) : '0');
  return { show, axis: { type: 'number' as const, ticks, domain: [0, ticks.at(-1)!], tickFormatter } };
}

/** A click reports the point last hovered, which a throttled chart does not know yet when a finger taps it. */
export const CLICKABLE = { throttledEvents: [] };
