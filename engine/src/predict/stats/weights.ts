import { pack, unpack } from './packing';

const SLOTS = 1 << 18;
/** Capping the summed squares keeps a floor under the learning rate, so old habits can fade. */
const MOST_EXPERIENCE = 30;

/** As if this much had been seen already, so that the first few examples do not throw the weights about. */
const CAUTION = 2;

/** Shared and never written, so an engine that has learned nothing holds no weights. */
const UNTRAINED = new Float32Array(2 * SLOTS);

export type SavedWeights = { slots: string; cells: string };

/** Hashed weights of a linear model, trained by AdaGrad. Their number is fixed, whatever is learned. */
export class Weights {
  /** Each weight, then its summed squared gradients. */
  constructor(private cells = UNTRAINED) {}

  /** `salt` selects a separate weight for the same feature, such as one for each tool. */
  sum(features: readonly number[], salt: number): number {
    const { cells } = this;
    let total = 0;
    for (let i = 0; i < features.length; i++) total += cells[2 * ((features[i]! + salt) & (SLOTS - 1))]!;
    return total;
  }

  nudge(features: readonly number[], salt: number, gradient: number, rate: number): void {
    const cells = this.writable();
    for (let i = 0; i < features.length; i++) {
      const at = 2 * ((features[i]! + salt) & (SLOTS - 1));
      const experience = Math.min(MOST_EXPERIENCE, cells[at + 1]! + gradient * gradient);
      cells[at + 1] = experience;
      cells[at]! += (rate * gradient) / Math.sqrt(CAUTION + experience);
    }
  }

  /** Moves each weight this share of the way to the other's. */
  approach(other: Weights, share: number): void {
    const cells = this.writable();
    for (let i = 0; i < cells.length; i++) cells[i]! += share * (other.cells[i]! - cells[i]!);
  }

  clone(): Weights {
    return new Weights(this.cells.slice());
  }

  save(): SavedWeights {
    const used: number[] = [];
    for (let slot = 0; slot < SLOTS; slot++) if (this.cells[2 * slot] !== 0) used.push(slot);
    const cells = new Float32Array(2 * used.length).map((_, i) => this.cells[2 * used[i >> 1]! + (i & 1)]!);
    return { slots: pack(Int32Array.from(used)), cells: pack(cells) };
  }

  private writable(): Float32Array {
    if (this.cells === UNTRAINED) this.cells = UNTRAINED.slice();
    return this.cells;
  }

  static load(saved: SavedWeights): Weights {
    const weights = new Weights(UNTRAINED.slice());
    const cells = new Float32Array(unpack(saved.cells));
    new Int32Array(unpack(saved.slots)).forEach((slot, i) =>
      weights.cells.set(cells.subarray(2 * i, 2 * i + 2), 2 * slot),
    );
    return weights;
  }
}
