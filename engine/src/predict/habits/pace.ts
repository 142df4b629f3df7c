import { Counters, type SavedCounters } from '../stats/counter';
import { logit, sigmoid } from '../stats/math';
import { bandOf, MIDDLES_MS, ThinkTime } from './think-time';

const ASSUMED_THINK_MS = 3000;
/** A call that may well come after its result has gone stale, and hardly in the next step, is left until then. */
const [TOO_EARLY_SHARE, HARDLY_NEXT_SHARE] = [0.08, 0.25];
const BACKOFF_TRIALS = 6;
const EVERYONE = '';
/** Keeps the far tails of two distributions, where little was seen, from deciding anything. */
const TAIL_FLOOR = 0.03;

/** Until times have been seen, they are taken to lie within a few tenths of the assumed one. */
const BELL = MIDDLES_MS.map((ms) => Math.exp(-6 * Math.log(ms / ASSUMED_THINK_MS) ** 2));
const ASSUMED_SHARES = BELL.map((height) => height / BELL.reduce((a, b) => a + b));

/** Where a reply falls: which agent, and after what. */
export interface Occasion {
  agent: number;
  after: number;
}

export interface Tempo {
  thinkMs: number;
  /** From the chance that a call is in each coming step: when to launch it, and the chance that it is then taken fresh. */
  timed(chances: number[], maxAgeMs: number): { probability: number; delayMs: number };
}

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

  at(occasion: Occasion, elapsedMs: number): Tempo {
    const beforeRead = this.thinkTime(occasion, true);
    const timings = new Map<number, { delayMs: number; shift: number }>();
    const timed = (chances: number[], maxAgeMs: number) => {
      const { delayMs, shift } = timings.getOrInsertComputed(maxAgeMs, () => {
        const delayMs = beforeRead.bestDelayMs(elapsedMs, maxAgeMs);
        return { delayMs, shift: this.shiftAfter(occasion, beforeRead, elapsedMs + delayMs) };
      });
      const soon = chances.reduce((a, b) => a + b, 0);
      const freshShare = chances.reduce(
        (sum, chance, later) => sum + (chance / soon) * beforeRead.freshness(elapsedMs + delayMs, maxAgeMs, later),
        0,
      );
      const isTooEarly = 1 - freshShare > TOO_EARLY_SHARE && chances[0]! < HARDLY_NEXT_SHARE * soon;
      return {
        probability: sigmoid(logit(soon) + shift) * freshShare,
        delayMs: isTooEarly ? Math.max(delayMs, maxAgeMs) : delayMs,
      };
    };
    return { thinkMs: beforeRead.medianMs, timed };
  }

  save(): SavedCounters {
    return this.bands.save();
  }

  /** A long silence is evidence too: most agents take longer over an answer than over a call. */
  private shiftAfter(occasion: Occasion, beforeRead: ThinkTime, silenceMs: number): number {
    if (silenceMs < beforeRead.medianMs / 4 || this.bands.of(contextsOf(occasion, false)[0]!).trials === 0) return 0;
    const otherwise = this.thinkTime(occasion, false);
    return Math.min(
      0,
      Math.log((beforeRead.longerThan(silenceMs) + TAIL_FLOOR) / (otherwise.longerThan(silenceMs) + TAIL_FLOOR)),
    );
  }

  private thinkTime(occasion: Occasion, reads: boolean): ThinkTime {
    const shares = [...ASSUMED_SHARES];
    for (const context of contextsOf(occasion, reads)) {
      const counter = this.bands.of(context);
      const total = counter.trials + BACKOFF_TRIALS;
      for (let band = 0; band < shares.length; band++) shares[band]! *= BACKOFF_TRIALS / total;
      for (const [band, count] of counter.ranked()) shares[Number(band)]! += count / total;
    }
    return new ThinkTime(shares);
  }
}
