/** Bands of think time grow by a quarter each, from here up to about five minutes. */
const SHORTEST_MS = 100;
const GROWTH = 1.25;
const BANDS = 36;

export const ASSUMED_THINK_MS = 3000;
/** What a step's tools add to the wait for a later call. Most of their time is hidden by then. */
export const ASSUMED_TOOL_MS = 400;
/** The second stage learns whether a call comes within this time. Other lifetimes are reckoned from that. */
export const SOON_MS = 10_000;
/** A held-back guess must catch this much more than one launched at once. */
const WORTH_WAITING = 1.1;

export const MIDDLES_MS = Array.from({ length: BANDS }, (_, band) => SHORTEST_MS * GROWTH ** (band + 0.5));

const positionOf = (ms: number) => Math.max(0, Math.log(ms / SHORTEST_MS) / Math.log(GROWTH));

export const bandOf = (ms: number): number => Math.min(BANDS - 1, Math.floor(positionOf(Math.max(1, ms))));

export interface Timing {
  delayMs: number;
  /** That a result launched after the delay is still fresh for a call in the next step, and for one in a later step. */
  freshNext: number;
  freshLater: number;
}

/** How long the model takes over one reply: a share for each band. */
export class ThinkTime {
  readonly medianMs: number;

  constructor(private readonly shares: number[]) {
    let below = 0;
    this.medianMs = MIDDLES_MS[shares.findIndex((share) => (below += share) >= 0.5)] ?? ASSUMED_THINK_MS;
  }

  longerThan(ms: number): number {
    const band = bandOf(ms);
    let share = this.shares[band]! * Math.max(0, band + 1 - positionOf(Math.max(1, ms)));
    for (let later = band + 1; later < BANDS; later++) share += this.shares[later]!;
    return share;
  }

  /** When to launch, so that the result's life covers the likeliest moments of the call. */
  timing(elapsedMs: number, maxAgeMs: number): Timing {
    const caught = (delayMs: number) =>
      this.longerThan(elapsedMs + delayMs) - this.longerThan(elapsedMs + delayMs + maxAgeMs);
    let delayMs = 0;
    if (caught(0) * WORTH_WAITING < this.longerThan(elapsedMs)) {
      const best = MIDDLES_MS.map((ms) => Math.max(0, ms - elapsedMs)).reduce((a, b) =>
        caught(b) > caught(a) ? b : a,
      );
      if (caught(best) > WORTH_WAITING * caught(0)) delayMs = Math.round(best);
    }
    const twoStepsWithin = (ms: number) => 1 - this.longerThan(ms - this.medianMs - ASSUMED_TOOL_MS);
    const waiting = this.longerThan(elapsedMs + delayMs);
    return {
      delayMs,
      freshNext: waiting > 0 ? caught(delayMs) / waiting : 0,
      freshLater: Math.min(1, Math.max(0, twoStepsWithin(maxAgeMs)) / Math.max(0.01, twoStepsWithin(SOON_MS))),
    };
  }
}
