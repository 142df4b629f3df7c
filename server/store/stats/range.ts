import { tzOffset } from '@date-fns/tz';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Rollups by the minute are dropped after this long. Those by the hour and the day stay. */
export const MINUTES_KEPT_MS = 2 * DAY;

const MAX_POINTS = 100;
const STEPS = [MINUTE, 5 * MINUTE, HOUR, 3 * HOUR, 12 * HOUR, DAY, 7 * DAY, 28 * DAY, 364 * DAY];

/** From `from` up to, but not including, `to`. */
export interface Range {
  from: number;
  to: number;
}

/** The rollups of one grain that tile a range. */
export interface Tiles extends Range {
  grain: number;
}

export const floorTo = (at: number, step: number) => Math.floor(at / step) * step;
const ceilTo = (at: number, step: number) => Math.ceil(at / step) * step;

/** Widens a range to whole rollups, and picks a step that draws it in a readable number of points. */
export function snap({ from, to }: Range, now: number): Tiles & { stepMs: number } {
  const previousFrom = from - (to - from) - 2 * MINUTE;
  const finest = previousFrom >= now - MINUTES_KEPT_MS ? MINUTE : HOUR;
  const stepMs = STEPS.find((step) => step >= finest && (to - from) / step <= MAX_POINTS) ?? STEPS.at(-1)!;
  const grain = stepMs < HOUR ? MINUTE : stepMs <= DAY ? HOUR : DAY;
  return { from: floorTo(from, grain), to: ceilTo(to, grain), grain, stepMs };
}

/** The fewest rollups that tile a snapped range: days in the middle, then hours, then minutes. */
export function cover({ from, to }: Range, [grain, ...finer]: number[] = [DAY, HOUR, MINUTE]): Tiles[] {
  if (from >= to || !grain) return [];
  const middle = { grain, from: ceilTo(from, grain), to: floorTo(to, grain) };
  if (middle.from >= middle.to) return cover({ from, to }, finer);
  return [...cover({ from, to: middle.from }, finer), middle, ...cover({ from: middle.to, to }, finer)];
}

/** Cuts a snapped range into points. Days begin at midnight in `timeZone`, or as soon after it as the grain allows. */
export function pointsOf({ from, to, grain, stepMs }: ReturnType<typeof snap>, timeZone: string): Range[] {
  // Steps of an hour or less fall alike in every zone, and must not swallow the hour that a clock repeats.
  const offsetAt = (at: number) => (stepMs > HOUR ? tzOffset(timeZone, new Date(at)) * MINUTE : 0);
  const points: Range[] = [];
  for (let start = from, shown = floorTo(from + offsetAt(from), stepMs) + stepMs; start < to; shown += stepMs) {
    const end = Math.min(to, ceilTo(shown - offsetAt(shown - offsetAt(shown)), grain));
    if (end <= start) continue;
    points.push({ from: start, to: end });
    start = end;
  }
  return points;
}
