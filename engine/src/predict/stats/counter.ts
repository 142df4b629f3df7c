const MOST_OUTCOMES = 48;
const MOST_CONTEXTS = 8000;
/** Past this many trials, each new one displaces an old one, so old habits fade. */
const MEMORY_TRIALS = 400;

export type SavedCounters = [context: string, trials: number, outcomes: [string, number][]][];

/** How often each outcome followed one context. A trial may have several outcomes, or none. */
export class Counter {
  private ranking: [string, number][] | undefined;

  constructor(
    public trials = 0,
    private readonly counts = new Map<string, number>(),
  ) {}

  count(outcome: string): number {
    return this.counts.get(outcome) ?? 0;
  }

  /** Commonest first. */
  ranked(): readonly [string, number][] {
    return (this.ranking ??= [...this.counts].sort((a, b) => b[1] - a[1]));
  }

  add(outcomes: Iterable<string>, weight: number): void {
    if (this.trials > MEMORY_TRIALS) this.fade(0.9);
    this.trials += weight;
    for (const outcome of outcomes) {
      const count = this.count(outcome);
      if (count === 0 && this.counts.size >= MOST_OUTCOMES) this.dropRarest();
      this.counts.set(outcome, count + weight);
    }
    this.ranking = undefined;
  }

  private fade(kept: number) {
    this.trials *= kept;
    for (const [outcome, count] of this.counts) this.counts.set(outcome, count * kept);
  }

  /** The rest lose a little too, or a full counter would have room for just one newcomer at a time. */
  private dropRarest() {
    const [rarest, least] = [...this.counts].reduce((a, b) => (b[1] < a[1] ? b : a));
    this.counts.delete(rarest);
    for (const [outcome, count] of this.counts) this.counts.set(outcome, count - least / MOST_OUTCOMES);
  }
}

const UNSEEN = new Counter();

/** A bounded table of counters. The context unused for longest is the first to go. */
export class Counters {
  private readonly byContext: Map<string, Counter>;

  constructor(saved: SavedCounters = []) {
    this.byContext = new Map(saved.map(([context, trials, counts]) => [context, new Counter(trials, new Map(counts))]));
  }

  of(context: string): Counter {
    return this.byContext.get(context) ?? UNSEEN;
  }

  entries(): [string, Counter][] {
    return [...this.byContext];
  }

  add(context: string, outcomes: Iterable<string>, weight: number): void {
    const counter = this.byContext.get(context) ?? new Counter();
    counter.add(outcomes, weight);
    this.byContext.delete(context);
    this.byContext.set(context, counter);
    if (this.byContext.size > MOST_CONTEXTS) this.byContext.delete(this.byContext.keys().next().value!);
  }

  save(): SavedCounters {
    return this.entries().map(([context, counter]) => [context, counter.trials, [...counter.ranked()]]);
  }
}
