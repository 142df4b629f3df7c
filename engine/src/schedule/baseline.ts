const SAMPLES_TO_TRUST = 5;
const STEADY_WEIGHT = 0.05;
/** A lasting change of speed becomes the baseline too, but slowly enough to be noticed first. */
const SLOW_WEIGHT = 0.005;
/** Below this, a difference is the event loop's jitter. */
const NOISE_MS = 50;

/** A tool's usual latency. */
export class Baseline {
  meanMs: number | undefined;
  #spreadMs = 0;
  #samples = 0;

  /** Takes in a sample, and says whether it was unusually slow. */
  add(ms: number): boolean {
    const mean = this.meanMs ?? ms;
    const slow = this.isSlow(ms);
    const weight = slow ? SLOW_WEIGHT : Math.max(STEADY_WEIGHT, 1 / ++this.#samples);
    this.meanMs = mean + weight * (ms - mean);
    this.#spreadMs += weight * (Math.abs(ms - mean) - this.#spreadMs);
    return slow;
  }

  isSlow(ms: number): boolean {
    const mean = this.meanMs ?? ms;
    return this.#samples >= SAMPLES_TO_TRUST && ms > mean + Math.max(mean, 4 * this.#spreadMs, NOISE_MS);
  }
}
