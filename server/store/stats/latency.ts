import { add, family, type Sums } from './sums';

/** Each bin is this much wider than the last, which bounds a percentile's error. Bin 0 is under 1 ms. */
const GROWTH = 1.1;

const upperMs = (bin: number) => (bin < 0 ? 0 : GROWTH ** bin);

export function addLatency(sums: Sums, ms: number) {
  add(sums, `ms:${ms < 1 ? 0 : Math.floor(Math.log(ms) / Math.log(GROWTH)) + 1}`);
}

export function latencyOf(sums: Sums) {
  const bins = family(sums, 'ms')
    .map(([bin, count]) => ({ bin: Number(bin), count }))
    .sort((a, b) => a.bin - b.bin);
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
