import { sigmoid } from './math';
import type { Rows } from './rows';

const BANDS = 10;
/** How firmly a few rows leave the scores as they are. */
const STIFFNESS = 8;
/** Rows scored below this never become launches, so they have no say. */
const LOWEST_MARGIN = -2;

export type Band = { predicted: number; observed: number; count: number };

/** A straight line through log-odds, and how the held-out rows came out after it. */
export type Calibration = { slope: number; shift: number; bands: Band[] };

export const UNCALIBRATED: Calibration = { slope: 1, shift: 0, bands: [] };

export const calibrated = ({ slope, shift }: Omit<Calibration, 'bands'>, margin: number): number =>
  sigmoid(slope * margin + shift);

function bandsOf(rows: Rows, probabilities: Float32Array): Band[] {
  const sums = Array.from({ length: BANDS }, () => ({ predicted: 0, observed: 0, weight: 0, count: 0 }));
  probabilities.forEach((p, row) => {
    const band = sums[Math.min(BANDS - 1, Math.floor(p * BANDS))]!;
    band.predicted += rows.weight(row) * p;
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

/** Platt scaling, by Newton's method. */
export function calibrate(rows: Rows, margins: Float32Array): Calibration {
  const line = { slope: 1, shift: 0 };
  for (let iteration = 0; iteration < 8; iteration++) {
    let [bySlope, byShift] = [STIFFNESS * (1 - line.slope), -STIFFNESS * line.shift];
    let [xx, x1, ones] = [STIFFNESS, 0, STIFFNESS];
    margins.forEach((x, row) => {
      if (x < LOWEST_MARGIN) return;
      const p = calibrated(line, x);
      const error = rows.weight(row) * (rows.label(row) - p);
      const curvature = rows.weight(row) * Math.max(0.02, p * (1 - p));
      bySlope += error * x;
      byShift += error;
      xx += curvature * x * x;
      x1 += curvature * x;
      ones += curvature;
    });
    const determinant = xx * ones - x1 * x1;
    line.slope = Math.max(0.3, line.slope + (ones * bySlope - x1 * byShift) / determinant);
    line.shift += (xx * byShift - x1 * bySlope) / determinant;
  }
  const trust = Number(process.env.T_platt ?? 1);
  line.slope = 1 + (line.slope - 1) * trust;
  line.shift *= trust;
  return {
    ...line,
    bands: bandsOf(
      rows,
      margins.map((margin) => calibrated(line, margin)),
    ),
  };
}
