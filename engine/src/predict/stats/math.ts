const EDGE = 1e-4;

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

export function logit(probability: number): number {
  const p = Math.min(1 - EDGE, Math.max(EDGE, probability));
  return Math.log(p / (1 - p));
}

/** Features are whole numbers below this, so that a row is a few bytes and a split is one comparison. */
export const BINS = 32;

const clamped = (bin: number) => Math.max(0, Math.min(BINS - 1, Math.round(bin)));

export const probabilityBin = (probability: number): number => clamped(18 + 3 * logit(probability));

export const countBin = (count: number): number => clamped(count <= 6 ? count : 3 * Math.log2(count) - 1.5);

export const shareBin = (share: number): number => clamped(share * (BINS - 1));

/** A seeded generator of numbers in [0, 1), so that the same episodes always give the same model. */
export function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
}

export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j]!, result[i]!];
  }
  return result;
}
