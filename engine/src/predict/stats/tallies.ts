import { pack, unpack } from './packing';

const MOST_KEYS = 40_000;
/** A key's old counts shrink by e over this many new trials of that key. */
const MEMORY_TRIALS = 150;

export interface Tally {
  hits: number;
  trials: number;
}

const NEVER: Tally = { hits: 0, trials: 0 };

export type SavedTallies = { keys: string; counts: string };

/** How often something came true, by hashed context. */
export class Tallies {
  readonly counts = new Map<number, Tally>();

  of = (key: number): Tally => this.counts.get(key) ?? NEVER;

  add(key: number, hits: number, trials: number): void {
    const tally = this.counts.get(key);
    if (!tally) return void this.counts.set(key, { hits, trials });
    tally.hits += hits;
    tally.trials += trials;
  }

  /** Takes in newer counts: older ones fade, and past the size limit the rarest contexts go. */
  absorb(newer: Tallies): void {
    for (const [key, { hits, trials }] of newer.counts) {
      const old = this.of(key);
      const kept = Math.exp(-trials / MEMORY_TRIALS);
      this.counts.delete(key);
      this.counts.set(key, { hits: old.hits * kept + hits, trials: old.trials * kept + trials });
    }
    if (this.counts.size > MOST_KEYS) this.prune();
  }

  /** Keys stand in order of last use, so among equally rare ones the stalest go first. */
  private prune() {
    for (let rare = 1; this.counts.size > 0.8 * MOST_KEYS; rare *= 2) {
      for (const [key, { trials }] of this.counts) {
        if (trials <= rare && this.counts.size > 0.8 * MOST_KEYS) this.counts.delete(key);
      }
    }
  }

  save(): SavedTallies {
    const counts = [...this.counts.values()].flatMap(({ hits, trials }) => [hits, trials]);
    return { keys: pack(Int32Array.from(this.counts.keys())), counts: pack(Float32Array.from(counts)) };
  }

  static load(saved: SavedTallies): Tallies {
    const tallies = new Tallies();
    const counts = new Float32Array(unpack(saved.counts));
    new Int32Array(unpack(saved.keys)).forEach((key, i) => tallies.add(key, counts[2 * i]!, counts[2 * i + 1]!));
    return tallies;
  }
}
