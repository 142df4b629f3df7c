import { fitForest } from './boosting';
import { calibrationOf, type Band } from './calibration';
import { encode, ratesIn, type Evidence } from './encode';
import { rowsOf, talliesOf, type Cluster } from './examples';
import { Forest, type SavedForest } from './forest';
import { sigmoid } from './math';
import { Rows, type Row, type SavedRows } from './rows';
import { Tallies, type SavedTallies } from './tallies';

const MOST_ROWS = 20_000;
const LEAST_ROWS = 40;
/** The trees are grown again once this share of the rows is new, which keeps the cost of an episode flat. */
const REFIT_SHARE = 0.2;

export type SavedScorer = {
  tallies: SavedTallies;
  rows: SavedRows;
  forest: SavedForest;
  calibration: Band[];
  clusters: number;
  unfitted: number;
};

/** Turns evidence into a calibrated probability: boosted trees correct its prior, going by counts and facts. */
export class Scorer {
  calibration: Band[] = [];
  private tallies = new Tallies();
  private rows = new Rows();
  private forest = new Forest();
  private clusters = 0;
  private unfitted = 0;

  probability(evidence: Evidence): number {
    const { bins, margin } = encode(evidence, this.tallies.of);
    return sigmoid(this.forest.corrected(margin, bins));
  }

  /** The same, but never above every context's rate: on facts that they have not met together, trees can say anything. */
  guardedProbability(evidence: Evidence): number {
    const { bins, margin, highestRate } = encode(evidence, this.tallies.of);
    return Math.min(sigmoid(this.forest.corrected(margin, bins)), highestRate);
  }

  *learn(clusters: Cluster[]): Generator<void, void> {
    const sample = clusters.find(({ examples }) => examples.length > 0)?.examples[0];
    if (!sample) return;
    const added = yield* this.count(clusters);
    const rows = (this.rows = this.rows.with(added, MOST_ROWS));
    this.unfitted += added.length;
    if (rows.length < LEAST_ROWS || this.unfitted < REFIT_SHARE * rows.length) return;
    this.unfitted = 0;
    const { forest, heldOutMargins } = yield* fitForest(rows, ratesIn(sample.evidence));
    this.calibration = calibrationOf(rows, heldOutMargins);
    this.forest = forest;
  }

  save(): SavedScorer {
    const { tallies, rows, forest, calibration, clusters, unfitted } = this;
    return { tallies: tallies.save(), rows: rows.save(), forest: forest.save(), calibration, clusters, unfitted };
  }

  static load({ tallies, rows, forest, calibration, clusters, unfitted }: SavedScorer): Scorer {
    const parts = { tallies: Tallies.load(tallies), rows: Rows.load(rows), forest: Forest.load(forest) };
    return Object.assign(new Scorer(), parts, { calibration, clusters, unfitted });
  }

  /** Each example becomes a row from counts that leave its own cluster out, as they will for a new task. */
  private *count(clusters: Cluster[]): Generator<void, Row[]> {
    const batch = new Tallies();
    const owns: Tallies[] = [];
    for (const cluster of clusters) {
      owns.push(talliesOf(cluster));
      yield owns.at(-1)!.counts.forEach(({ hits, trials }, context) => batch.add(context, hits, trials));
    }
    const rows: Row[][] = [];
    for (const [i, cluster] of clusters.entries()) {
      const others = new Tallies();
      for (const [context, own] of owns[i]!.counts) {
        const [old, all] = [this.tallies.of(context), batch.of(context)];
        others.add(context, old.hits + all.hits - own.hits, old.trials + all.trials - own.trials);
      }
      yield void rows.push(rowsOf(cluster, this.clusters++, others.of));
    }
    this.tallies.absorb(batch);
    return rows.flat();
  }
}
