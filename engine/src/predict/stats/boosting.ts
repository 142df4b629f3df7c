import { Forest, PRIOR_SHARE } from './forest';
import { randomFrom, shuffled, sigmoid } from './math';
import type { Rows } from './rows';
import { growTree, treeValue, type Tree } from './tree';

export const FOLDS = 4;
const MOST_ROUNDS = 26;
/** A round is kept if its held-out loss is within the first share of the least, and the search ends past the second. */
const [TOLERANCE, PATIENCE] = [0.01, 0.04];
const FEATURE_SHARE = 0.3;
/** The final trees have more rows than any fold's had, which bear more rounds. */
const FINAL_ROUNDS = 3;
/** Few rows must be allowed small leaves, or the first sessions would teach nothing. */
const [LEAST_SHRINKAGE, MOST_SHRINKAGE, ROWS_PER_SHRINKAGE] = [1, 20, 300];

const lossOf = (rows: Rows, row: number, probability: number) =>
  -rows.weight(row) * Math.log(1e-9 + (rows.label(row) ? probability : 1 - probability));

/** Gradient boosting on every row outside the held-out fold. */
class Booster {
  readonly margins: Float32Array;
  heldOutLoss = 0;
  private readonly training: Int32Array;
  private readonly testing: Int32Array;
  private readonly gradients: Float32Array;
  private readonly curvatures: Float32Array;
  private readonly random: () => number;

  constructor(
    private readonly rows: Rows,
    private readonly rising: number,
    heldOut = -1,
  ) {
    this.margins = new Float32Array(rows.length).map((_, row) => PRIOR_SHARE * rows.margin(row));
    const all = new Int32Array(rows.length).map((_, row) => row);
    this.training = all.filter((row) => rows.fold(row) !== heldOut);
    this.testing = all.filter((row) => rows.fold(row) === heldOut);
    this.gradients = new Float32Array(rows.length);
    this.curvatures = new Float32Array(rows.length);
    this.random = randomFrom(rows.length + heldOut);
    this.assess();
  }

  grow(): Tree {
    const { margins, gradients, curvatures, rising, random } = this;
    const { bins, width } = this.rows;
    const features = shuffled([...Array(width).keys()], random).slice(0, Math.ceil(FEATURE_SHARE * width));
    const shrinkage = Math.max(LEAST_SHRINKAGE, Math.min(MOST_SHRINKAGE, margins.length / ROWS_PER_SHRINKAGE));
    const growth = { bins, width, margins, gradients, curvatures, features, rising, shrinkage, random };
    const tree = growTree(this.training.slice(), growth);
    const nodes = Float32Array.from(tree);
    for (const row of this.testing) margins[row]! += treeValue(nodes, 0, bins, row * width);
    this.assess();
    return tree;
  }

  private assess() {
    const { rows, margins } = this;
    for (const row of this.training) {
      const probability = sigmoid(margins[row]!);
      this.gradients[row] = rows.weight(row) * (rows.label(row) - probability);
      this.curvatures[row] = rows.weight(row) * probability * (1 - probability);
    }
    this.heldOutLoss = this.testing.reduce((loss, row) => loss + lossOf(rows, row, sigmoid(margins[row]!)), 0);
  }
}

export interface Fit {
  forest: Forest;
  /** Each row's margin, from trees that never saw its fold. */
  heldOutMargins: Float32Array;
}

/**
 * Cross-validation finds how many trees help on tasks that they were not grown on, which may be none.
 * A row's first `rising` features are rates. Yields after each tree.
 */
export function* fitForest(rows: Rows, rising: number): Generator<void, Fit> {
  const boosters = Array.from({ length: FOLDS }, (_, fold) => new Booster(rows, rising, fold));
  const heldOutMargins = new Float32Array(rows.length).map((_, row) => rows.margin(row));
  const priorLoss = heldOutMargins.reduce((sum, margin, row) => sum + lossOf(rows, row, sigmoid(margin)), 0);
  let leastLoss = Infinity;
  let rounds = 0;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    for (const booster of boosters) yield void booster.grow();
    const loss = boosters.reduce((sum, booster) => sum + booster.heldOutLoss, 0);
    if (loss > leastLoss * (1 + PATIENCE)) break;
    leastLoss = Math.min(leastLoss, loss);
    if (leastLoss > priorLoss || loss > leastLoss * (1 + TOLERANCE)) continue;
    rounds = round;
    for (let row = 0; row < rows.length; row++) heldOutMargins[row] = boosters[rows.fold(row)]!.margins[row]!;
  }
  const booster = new Booster(rows, rising);
  const trees: Tree[] = [];
  while (trees.length < FINAL_ROUNDS * rounds) yield void trees.push(booster.grow());
  return { forest: Forest.of(trees), heldOutMargins };
}
