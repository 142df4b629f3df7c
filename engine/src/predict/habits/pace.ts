import { Counters, type SavedCounters } from '../stats/counter';

/** Bands of think time grow by a quarter each, from here up to about four minutes. */
const SHORTEST_MS = 100;
const GROWTH = 1.25;
const BANDS = 36;
const ASSUMED_THINK_MS = 3000;
const ASSUMED_TOOL_MS = 600;
const BACKOFF_TRIALS = 6;
const EVERYONE = '';
/** A held-back guess must catch this much more than one launched at once. */
const WORTH_WAITING = 1.1;

const MIDDLES = Array.from({ length: BANDS }, (_, band) => SHORTEST_MS * GROWTH ** (band + 0.5));

const bandOf = (ms: number) =>
  Math.max(0, Math.min(BANDS - 1, Math.floor(Math.log(ms / SHORTEST_MS) / Math.log(GROWTH))));

/** Where a reply falls: which agent, and after what. */
export interface Occasion {
  agent: number;
  after: number;
}

export interface Timing {
  delayMs: number;
  /** That a result launched after the delay is still fresh for a call in the next step, and for one a step later. */
  freshNext: number;
  freshLater: number;
}

/** How long the model takes over one reply: a share for each band. */
export class ThinkTime {
  constructor(private readonly shares: number[]) {}

  get medianMs(): number {
    let below = 0;
    return MIDDLES[this.shares.findIndex((share) => (below += share) >= 0.5)] ?? ASSUMED_THINK_MS;
  }

  longerThan(ms: number): number {
    const band = bandOf(Math.max(ms, SHORTEST_MS));
    let share = this.shares[band]! * Math.min(1, Math.max(0, band + 1 - Math.log(ms / SHORTEST_MS) / Math.log(GROWTH)));
    for (let later = band + 1; later < BANDS; later++) share += this.shares[later]!;
    return share;
  }

  /** When to launch, so that the result's life covers the likeliest moments of the call. */
  timing(elapsedMs: number, maxAgeMs: number): Timing {
    const caught = (delayMs: number) =>
      this.longerThan(elapsedMs + delayMs) - this.longerThan(elapsedMs + delayMs + maxAgeMs);
    let delayMs = 0;
    if (caught(0) * WORTH_WAITING < this.longerThan(elapsedMs)) {
      const best = MIDDLES.map((ms) => Math.max(0, ms - elapsedMs)).reduce((a, b) => (caught(b) > caught(a) ? b : a));
      if (caught(best) > WORTH_WAITING * caught(0)) delayMs = Math.round(best);
    }
    const launchMs = elapsedMs + delayMs;
    const waiting = this.longerThan(launchMs);
    if (waiting < 1e-6) return { delayMs, freshNext: 0, freshLater: 0 };
    const laterMs = Math.max(launchMs, launchMs + maxAgeMs - this.medianMs - ASSUMED_TOOL_MS);
    return { delayMs, freshNext: caught(delayMs) / waiting, freshLater: 1 - this.longerThan(laterMs) / waiting };
  }
}

const ASSUMED = MIDDLES.map((ms) => Math.exp(-2 * Math.log(ms / ASSUMED_THINK_MS) ** 2 * 3));
const ASSUMED_TOTAL = ASSUMED.reduce((a, b) => a + b);

const contextsOf = ({ agent, after }: Occasion, reads: boolean) =>
  [EVERYONE, `${agent}`, `${agent} ${after}`].map((context) => `${+reads} ${context}`);

/** How long each agent thinks before a read, and before anything else. */
export class Pace {
  private readonly bands: Counters;

  constructor(saved?: SavedCounters) {
    this.bands = new Counters(saved);
  }

  learn(occasion: Occasion, reads: boolean, thinkMs: number): void {
    for (const context of contextsOf(occasion, reads)) this.bands.add(context, [`${bandOf(thinkMs)}`], 1);
  }

  thinkTime(occasion: Occasion, reads: boolean): ThinkTime {
    const shares = ASSUMED.map((share) => share / ASSUMED_TOTAL);
    for (const context of contextsOf(occasion, reads)) {
      const counter = this.bands.of(context);
      const total = counter.trials + BACKOFF_TRIALS;
      for (let band = 0; band < BANDS; band++) shares[band]! *= BACKOFF_TRIALS / total;
      for (const [band, count] of counter.ranked()) shares[Number(band)]! += count / total;
    }
    return new ThinkTime(shares);
  }

  save(): SavedCounters {
    return this.bands.save();
  }
}
