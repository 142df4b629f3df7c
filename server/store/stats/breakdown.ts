import { DISCARD_REASONS, SKIP_REASONS, type Miss } from '@forerun/engine/events';
import { latencyOf } from './latency';
import { family, figuresOfSums, type Sums } from './sums';

const byReason = <Reason extends string>(sums: Sums, name: string, reasons: readonly Reason[]) =>
  reasons.map((reason) => ({ reason, count: sums[`${name}:${reason}`] ?? 0 }));

/** Members of the family `counts`, with the time in the family `times`, costliest first. */
export const costliest = (sums: Sums, counts: string, times: string) =>
  family(sums, counts)
    .map(([name, count]) => ({ name, count, ms: sums[`${times}:${name}`] ?? 0 }))
    .sort((a, b) => b.ms - a.ms);

/** Everything that a dashboard says of one tool, one point in time, or the whole. */
export const breakdownOf = (sums: Sums) => ({
  figures: figuresOfSums(sums),
  ...latencyOf(sums),
  discards: byReason(sums, 'discard', DISCARD_REASONS),
  skips: byReason(sums, 'skip', SKIP_REASONS),
  misses: costliest(sums, 'miss', 'missMs').map(({ name, ...cost }) => ({ cause: name as Miss['cause'], ...cost })),
  /** The writes that outdated a right guess. `byOthers` of those hits were lost to another session's write. */
  lostTo: costliest(sums, 'lostTo', 'lostMs').map(({ name, ...cost }) => ({
    write: name,
    ...cost,
    byOthers: sums[`lostToOthers:${name}`] ?? 0,
  })),
});

export type Breakdown = ReturnType<typeof breakdownOf>;
