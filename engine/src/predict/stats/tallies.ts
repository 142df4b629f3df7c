import { pack, unpack } from './packing';

const MOST_KEYS = 40_000;
/** A key's old counts shrink by e over this many new trials of that key. */
const MEMORY_TRIALS = 150;
const FIRST_SIZE = 64;
/** Keys are stored plus one, so that zero marks a free slot. */
const FREE = 0;

export type SavedTallies = { keys: string; counts: string };

/**
 * How often something came true, by hashed context. A table in typed arrays, since a Map of this many objects
 * would lengthen the garbage collector's pauses and the loading of a model, and real calls wait for both.
 */
export class Tallies {
  private size = 0;
  private keys = new Int32Array(FIRST_SIZE);
  private counts = new Float32Array(2 * FIRST_SIZE);

  /** Where a key's counts are, or would be: those of a free slot are zero. */
  slotOf(key: number): number {
    const { keys } = this;
    let slot = key & (keys.length - 1);
    while (keys[slot] !== FREE && keys[slot] !== key + 1) slot = (slot + 1) & (keys.length - 1);
    return slot;
  }

  hits(slot: number): number {
    return this.counts[2 * slot]!;
  }

  trials(slot: number): number {
    return this.counts[2 * slot + 1]!;
  }

  /** The key's earlier counts are first multiplied by `kept`. */
  add(key: number, hits: number, trials: number, kept = 1): void {
    if (2 * this.size >= this.keys.length) this.rebuild(4 * this.keys.length, () => true);
    const slot = this.slotOf(key);
    if (this.keys[slot] === FREE) this.size++;
    this.keys[slot] = key + 1;
    this.counts[2 * slot] = kept * this.hits(slot) + hits;
    this.counts[2 * slot + 1] = kept * this.trials(slot) + trials;
  }

  forEach(visit: (key: number, hits: number, trials: number) => void): void {
    const { keys, counts } = this;
    for (let slot = 0; slot < keys.length; slot++) {
      if (keys[slot] !== FREE) visit(keys[slot]! - 1, counts[2 * slot]!, counts[2 * slot + 1]!);
    }
  }

  /** Takes in newer counts: older ones fade, and past the size limit the rarest contexts go. */
  absorb(newer: Tallies): void {
    newer.forEach((key, hits, trials) => this.add(key, hits, trials, Math.exp(-trials / MEMORY_TRIALS)));
    if (this.size <= MOST_KEYS) return;
    for (let rare = 1, excess = this.size - 0.8 * MOST_KEYS; excess > 0; rare *= 2) {
      this.rebuild(this.keys.length, (trials) => trials > rare || excess-- <= 0);
    }
  }

  save(): SavedTallies {
    const [keys, counts] = [new Int32Array(this.size), new Float32Array(2 * this.size)];
    let next = 0;
    this.forEach((key, hits, trials) => {
      counts.set([hits, trials], 2 * next);
      keys[next++] = key;
    });
    return { keys: pack(keys), counts: pack(counts) };
  }

  static load(saved: SavedTallies): Tallies {
    const tallies = new Tallies();
    const [keys, counts] = [new Int32Array(unpack(saved.keys)), new Float32Array(unpack(saved.counts))];
    tallies.rebuild(2 ** Math.ceil(Math.log2(2 * keys.length + FIRST_SIZE)), () => true);
    for (let i = 0; i < keys.length; i++) tallies.add(keys[i]!, counts[2 * i]!, counts[2 * i + 1]!);
    return tallies;
  }

  private rebuild(slots: number, keeps: (trials: number) => boolean) {
    const old = Object.assign(new Tallies(), this);
    [this.size, this.keys, this.counts] = [0, new Int32Array(slots), new Float32Array(2 * slots)];
    old.forEach((key, hits, trials) => keeps(trials) && this.add(key, hits, trials));
  }
}
