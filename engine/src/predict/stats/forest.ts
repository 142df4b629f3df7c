import { T } from '../tune';
import { randomFrom, shuffled, sigmoid } from './math';
import { pack, unpack } from './packing';
import type { Rows } from './rows';
import { growTree, treeValue, type Tree } from './tree';

export const FOLDS = T('tfolds', 3);
const MOST_ROUNDS = T('rounds', 60);
const PATIENCE_ROUNDS = T('patience', 8);
const FEATURE_SHARE = T('fshare', 0.3);

/** Trees start from part of the prior's log-odds, since the rule that rates only raise a score lets them add but not take away. */
const PRIOR_SHARE = T('scale', 0.6);

export type SavedForest = { nodes: string; roots: string };

/** Boosted trees that correct a margin: the mean of one sequence for each held-out fold. */
export class Forest {
  constructor(
    private readonly nodes = new Float32Array(),
    private readonly roots = new Int32Array(),
  ) {}

  static of(trees: Tree[]): Forest {
    let next = 0;
    return new Forest(
      Float32Array.from(trees.flat()),
      Int32Array.from(trees, (tree) => (next += tree.length) - tree.length),
    );
  }

  corrected(margin: number, bins: Uint8Array): number {
    if (this.roots.length === 0) return margin;
    let sum = 0;
    for (let i = 0; i < this.roots.length; i++) sum += treeValue(this.nodes, this.roots[i]!, bins, 0);
    return PRIOR_SHARE * margin + sum / FOLDS;
  }

  save(): SavedForest {
    return { nodes: pack(this.nodes), roots: pack(this.roots) };
  }

  static load({ nodes, roots }: SavedForest): Forest {
    return new Forest(new Float32Array(unpack(nodes)), new Int32Array(unpack(roots)));
  }
}

/** Boosts on all folds but one, and watches the loss on that one. */
class Booster {
  readonly margins: Float32Array;
  private readonly training: Int32Array;
  private readonly gradients: Float32Array;
  private readonly curvatures: Float32Array;

  constructor(
    private readonly rows: Rows,
    private readonly heldOut: number,
  ) {
    this.margins = Float32Array.from({ length: rows.length }, (_, row) => PRIOR_SHARE * rows.margin(row));
    this.training = Int32Array.from(this.margins.keys()).filter((row) => rows.fold(row) !== heldOut);
    this.gradients = new Float32Array(rows.length);
    this.curvatures = new Float32Array(rows.length);
  }

  /** Brings the gradients up to date, and returns the held-out loss. */
  assess(): number {
    const { rows, margins } = this;
    let loss = 0;
    for (let row = 0; row < margins.length; row++) {
      const p = sigmoid(margins[row]!);
      const weight = rows.weight(row);
      if (rows.fold(row) === this.heldOut) loss -= weight * Math.log(1e-9 + (rows.label(row) ? p : 1 - p));
      this.gradients[row] = weight * (rows.label(row) - p);
      this.curvatures[row] = weight * p * (1 - p);
    }
    return loss;
  }

  grow(features: number[], rising: number): Tree {
    const { margins, gradients, curvatures } = this;
    const { bins, width } = this.rows;
    const tree = growTree(this.training.slice(), { bins, width, gradients, curvatures, features, rising });
    const nodes = Float32Array.from(tree);
    for (let row = 0; row < margins.length; row++) margins[row]! += treeValue(nodes, 0, bins, row * width);
    return tree;
  }
}

export interface Fit {
  forest: Forest;
  /** Each row's margin, from the trees that never saw its fold. */
  heldOutMargins: Float32Array;
}

/** Adds trees for as long as they help on the folds that they were not grown on. Yields after each tree. */
export function* fitForest(rows: Rows, rising: number): Generator<void, Fit> {
  const random = randomFrom(rows.length);
  const all = Array.from({ length: rows.width }, (_, feature) => feature);
  const boosters = Array.from({ length: FOLDS }, (_, fold) => new Booster(rows, fold));
  const trees: Tree[] = [];
  const heldOutMargins = new Float32Array(rows.length).map((_, row) => rows.margin(row));
  let best = { loss: Infinity, round: 0 };
  for (let round = 0; round - best.round <= PATIENCE_ROUNDS; round++) {
    const loss = boosters.reduce((sum, booster) => sum + booster.assess(), 0);
    if (round > 0 && loss < best.loss * (1 - 5e-4)) {
      best = { loss, round };
      for (let row = 0; row < rows.length; row++) heldOutMargins[row] = boosters[rows.fold(row)]!.margins[row]!;
    }
    if (round === MOST_ROUNDS) break;
    for (const booster of boosters) {
      trees.push(booster.grow(shuffled(all, random).slice(0, Math.ceil(FEATURE_SHARE * rows.width)), rising));
      yield;
    }
  }
  return { forest: Forest.of(trees.slice(0, best.round * FOLDS)), heldOutMargins };
}
