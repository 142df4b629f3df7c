import { pack, unpack } from './packing';

/** What is kept of a row besides its features. */
const FIELDS = 4;
const [MARGIN, LABEL, WEIGHT, FOLD] = [0, 1, 2, 3];

export interface Row {
  bins: Uint8Array;
  /** The log-odds that the trees start from. */
  margin: number;
  label: boolean;
  weight: number;
  fold: number;
}

export type SavedRows = { width: number; bins: string; fields: string };

/** The latest training rows, oldest first. They hold binned features only: nothing that a user said. */
export class Rows {
  constructor(
    readonly width = 0,
    readonly bins = new Uint8Array(),
    private readonly fields = new Float32Array(),
  ) {}

  get length(): number {
    return this.fields.length / FIELDS;
  }

  margin = (row: number): number => this.fields[row * FIELDS + MARGIN]!;
  label = (row: number): number => this.fields[row * FIELDS + LABEL]!;
  weight = (row: number): number => this.fields[row * FIELDS + WEIGHT]!;
  fold = (row: number): number => this.fields[row * FIELDS + FOLD]!;

  /** These rows and the added ones, less the oldest beyond `limit`. */
  with(added: readonly Row[], limit: number): Rows {
    const fresh = added.slice(-limit);
    const width = fresh[0]?.bins.length ?? this.width;
    const kept = Math.min(this.length, limit - fresh.length);
    const bins = new Uint8Array((kept + fresh.length) * width);
    const fields = new Float32Array((kept + fresh.length) * FIELDS);
    bins.set(this.bins.subarray((this.length - kept) * width));
    fields.set(this.fields.subarray((this.length - kept) * FIELDS));
    fresh.forEach((row, i) => {
      bins.set(row.bins, (kept + i) * width);
      fields.set([row.margin, +row.label, row.weight, row.fold], (kept + i) * FIELDS);
    });
    return new Rows(width, bins, fields);
  }

  save(): SavedRows {
    return { width: this.width, bins: pack(this.bins), fields: pack(this.fields) };
  }

  static load({ width, bins, fields }: SavedRows): Rows {
    return new Rows(width, new Uint8Array(unpack(bins)), new Float32Array(unpack(fields)));
  }
}
