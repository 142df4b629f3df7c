import { add, isBin, type Sums } from './sums';

/** Each bin is this much wider than the last, which bounds a percentile's error. Bin 0 is under 1 ms. */
const GROWTH = 1.1;

const upperMs = (bin: number) => (bin < 0 ? 0 : GROWTH ** bin);

export function addLatency(sums: Sums, ms: number) {
  add(sums, ms >= 1 ? Math.floor(Math.log(ms) / Math.log(GROWTH)) + 1 : 0);
}

export function latencyOf(sums: Sums) {
  // An object lists its numeric keys in ascending order.
  const bins = Object.keys(sums)
    .filter(isBin)
    .map((bin) => ({ bin: Number(bin), count: sums[bin]! }));
  const total = bins.reduce((sum, { count }) => sum + count, 0);

  function percentile(share: number) {
    let rank = share * total;
    for (const { bin, count } of bins) {
      if (rank <= count) return upperMs(bin - 1) + (upperMs(bin) - upperMs(bin - 1)) * (rank / count);
      rank -= count;
    }
    return null;
  }
  return { p50Ms: percentile(0.5), p95Ms: percentile(0.95) };
}
