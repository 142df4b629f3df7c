/** Bands of think time grow by a quarter each, from here up to about five minutes. */
const SHORTEST_MS = 100;
const GROWTH = 1.25;
const BANDS = 36;
/** What a step's tools add to the wait for a later call. Most of their time is hidden by then. */
const TOOL_MS = 300;
/** A held-back guess must catch this much more than one launched at once. */
const WORTH_WAITING = 1.1;

export const MIDDLES_MS = Array.from({ length: BANDS }, (_, band) => SHORTEST_MS * GROWTH ** (band + 0.5));

const positionOf = (ms: number) => Math.log(Math.max(1, ms / SHORTEST_MS)) / Math.log(GROWTH);

export const bandOf = (ms: number): number => Math.min(BANDS - 1, Math.floor(positionOf(ms)));

/** How long the model takes over one reply: a share for each band. */
export class ThinkTime {
  readonly medianMs: number;

  constructor(private readonly shares: number[]) {
    let below = 0;
    this.medianMs = MIDDLES_MS[shares.findIndex((share) => (below += share) >= 0.5)]!;
  }

  longerThan(ms: number): number {
    const band = bandOf(ms);
    let share = this.shares[band]! * Math.max(0, band + 1 - positionOf(ms));
    for (let later = band + 1; later < BANDS; later++) share += this.shares[later]!;
    return share;
  }

  /** How long to wait, so that a result's life covers the likeliest moments of the next step. */
  bestDelayMs(elapsedMs: number, maxAgeMs: number): number {
    const caught = (delayMs: number) =>
      this.longerThan(elapsedMs + delayMs) - this.longerThan(elapsedMs + delayMs + maxAgeMs);
    if (caught(0) * WORTH_WAITING >= this.longerThan(elapsedMs)) return 0;
    const best = MIDDLES_MS.map((ms) => Math.max(0, ms - elapsedMs)).reduce((a, b) => (caught(b) > caught(a) ? b : a));
    return caught(best) > WORTH_WAITING * caught(0) ? Math.round(best) : 0;
  }

  /** That a result launched after this much thinking is still fresh for a call that many steps after the next. */
  freshness(launchMs: number, maxAgeMs: number, stepsLater: number): number {
    const waiting = this.longerThan(launchMs);
    if (waiting === 0) return 0;
    // Several replies vary less than one does: their sum spreads with the root of their number.
    const spareMs = maxAgeMs + launchMs - (stepsLater + 1) * this.medianMs - stepsLater * TOOL_MS;
    const longestMs = this.medianMs + spareMs / Math.sqrt(stepsLater + 1);
    return Math.max(0, 1 - this.longerThan(longestMs) / waiting);
  }
}
