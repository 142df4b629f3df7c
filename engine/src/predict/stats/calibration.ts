import { sigmoid } from './math';
import type { Rows } from './rows';

const BANDS = 10;

export type Band = { predicted: number; observed: number; count: number };

/** How the rows came out, in bands of the probability that they were given while held out. */
export function calibrationOf(rows: Rows, heldOutMargins: Float32Array): Band[] {
  const sums = Array.from({ length: BANDS }, () => ({ predicted: 0, observed: 0, weight: 0, count: 0 }));
  heldOutMargins.forEach((margin, row) => {
    const probability = sigmoid(margin);
    const band = sums[Math.min(BANDS - 1, Math.floor(probability * BANDS))]!;
    band.predicted += rows.weight(row) * probability;
    band.observed += rows.weight(row) * rows.label(row);
    band.weight += rows.weight(row);
    band.count++;
  });
  return sums
    .filter(({ count }) => count > 0)
    .map(({ predicted, observed, weight, count }) => ({
      predicted: predicted / weight,
      observed: observed / weight,
      count,
    }));
}
