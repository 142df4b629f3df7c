/** Prints a measured figure beside its target. A missed target fails the run. */
export function report(what: string, figure: number, unit: string, target: { atMost?: number; atLeast?: number } = {}) {
  const { atMost, atLeast } = target;
  const met = figure <= (atMost ?? Infinity) && figure >= (atLeast ?? -Infinity);
  const bound = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : undefined;
  const shown = figure.toLocaleString('en', { maximumSignificantDigits: 4 });
  console.log(`  ${what}: ${shown} ${unit}${bound ? `  (target ${bound}: ${met ? 'met' : 'MISSED'})` : ''}`);
  if (!met) process.exitCode = 1;
}

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(share * samples.length))] ?? NaN;
}

/** Milliseconds that each of `count` runs took, one after another. */
export async function timeEach(count: number, run: (index: number) => unknown): Promise<number[]> {
  const samples: number[] = [];
  for (let index = 0; index < count; index++) {
    const began = performance.now();
    await run(index);
    samples.push(performance.now() - began);
  }
  return samples;
}
