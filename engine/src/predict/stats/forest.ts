import { pack, unpack } from './packing';
import { treeValue, type Tree } from './tree';

/** Trees start from part of the prior's log-odds, since their rates may raise a score but never lower it. */
export const PRIOR_SHARE = 0.7;

export type SavedForest = { nodes: string; roots: string };

/** Boosted trees that correct a prior. With no trees, the prior stands. */
export class Forest {
  constructor(
    private readonly nodes = new Float32Array(),
    private readonly roots = new Int32Array(),
  ) {}

  static of(trees: Tree[]): Forest {
    let next = 0;
    const roots = Int32Array.from(trees, (tree) => (next += tree.length) - tree.length);
    return new Forest(Float32Array.from(trees.flat()), roots);
  }

  corrected(margin: number, bins: Uint8Array): number {
    let sum = this.roots.length > 0 ? PRIOR_SHARE * margin : margin;
    for (let i = 0; i < this.roots.length; i++) sum += treeValue(this.nodes, this.roots[i]!, bins, 0);
    return sum;
  }

  save(): SavedForest {
    return { nodes: pack(this.nodes), roots: pack(this.roots) };
  }

  static load({ nodes, roots }: SavedForest): Forest {
    return new Forest(new Float32Array(unpack(nodes)), new Int32Array(unpack(roots)));
  }
}
