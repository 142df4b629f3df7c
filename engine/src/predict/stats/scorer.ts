import { T } from '../tune';
import { calibrationOf, type Band } from './calibration';
import { fitForest, FOLDS } from './boosting';
import { Forest, type SavedForest } from './forest';
import { encode, type Evidence } from './encode';
import { randomFrom, sigmoid } from './math';
import { Rows, type Row, type SavedRows } from './rows';
import { Tallies, type SavedTallies, type Tally } from './tallies';

const MOST_ROWS = T('rows', 20_000);
const LEAST_ROWS = 40;
const REFIT_SHARE = 0.2;
/** Misses scored this low are plentiful and alike, so one in a few stands for the rest. */
const EASY_MARGIN = T('easy', -3);
const EASY_SAMPLING = 5;
const DAMP = T('damp', 0.5);
const ROWDAMP = T('rowdamp', 0.25);

export interface Example {
  evidence: Evidence;
  label: boolean;
}

/** The examples of a few episodes that resemble each other. */
export interface Cluster {
  examples: Example[];
  episodes: number;
}

export type SavedScorer = {
  tallies: SavedTallies;
  rows: SavedRows;
  forest: SavedForest;
  calibration: Band[];
  clusters: number;
  unfitted: number;
};

const NEVER: Tally = { hits: 0, trials: 0 };

/** Repeats of one task are worth less than as many different tasks. */
function talliesOf({ examples, episodes }: Cluster): Tallies {
  const tallies = new Tallies();
  for (const { evidence, label } of examples) for (const context of evidence.contexts) tallies.add(context, +label, 1);
  for (const tally of tallies.counts.values()) {
    const worth = Math.min(tally.trials, episodes) ** -DAMP;
    tally.hits *= worth;
    tally.trials *= worth;
  }
  return tallies;
}

/** Turns evidence into a calibrated probability: counts give a first estimate, and boosted trees correct it. */
export class Scorer {
  calibration: Band[] = [];
  private tallies = new Tallies();
  private rows = new Rows();
  private forest = new Forest();
  private clusters = 0;
  private unfitted = 0;

  probability(evidence: Evidence): number {
    const { bins, margin } = encode(evidence, this.tallyOf);
    return sigmoid(this.forest.corrected(margin, bins));
  }

  tallyOf = (context: number): Tally => this.tallies.counts.get(context) ?? NEVER;

  /** Each example is scored on counts that leave its own cluster out, as a new task will be. */
  *learn(clusters: Cluster[]): Generator<void, void> {
    const batch = new Tallies();
    const owns: Tallies[] = [];
    for (const cluster of clusters) {
      owns.push(talliesOf(cluster));
      for (const [context, { hits, trials }] of owns.at(-1)!.counts) batch.add(context, hits, trials);
      yield;
    }
    const added: Row[] = [];
    let rising = 0;
    for (const [i, { examples, episodes }] of clusters.entries()) {
      const random = randomFrom(this.clusters);
      const fold = this.clusters++ % FOLDS;
      const others = new Map<number, Tally>();
      for (const [context, own] of owns[i]!.counts) {
        const [old, all] = [this.tallyOf(context), batch.counts.get(context)!];
        others.set(context, { hits: old.hits + all.hits - own.hits, trials: old.trials + all.trials - own.trials });
      }
      for (const { evidence, label } of examples) {
        const { bins, margin, rates } = encode(evidence, (context) => others.get(context)!);
        const sampling = !label && margin < EASY_MARGIN ? EASY_SAMPLING : 1;
        if (random() * sampling < 1)
          added.push({
            bins,
            margin,
            label,
            fold,
            weight: sampling * episodes ** -ROWDAMP,
          });
        rising = rates;
      }
      yield;
    }
    this.tallies.absorb(batch);
    if (added.length === 0) return;
    this.rows = this.rows.with(added, MOST_ROWS);
    this.unfitted += added.length;
    if (this.rows.length >= LEAST_ROWS && this.unfitted >= REFIT_SHARE * this.rows.length) yield* this.refit(rising);
  }

  private *refit(rising: number): Generator<void, void> {
    const { rows } = this;
    this.unfitted = 0;
    const { forest, heldOutMargins } = yield* fitForest(rows, rising);
    this.calibration = calibrationOf(rows, heldOutMargins);
    this.forest = forest;
  }

  save(): SavedScorer {
    const { calibration, clusters, unfitted } = this;
    return {
      tallies: this.tallies.save(),
      rows: this.rows.save(),
      forest: this.forest.save(),
      calibration,
      clusters,
      unfitted,
    };
  }

  static load({ tallies, rows, forest, calibration, clusters, unfitted }: SavedScorer): Scorer {
    const parts = { tallies: Tallies.load(tallies), rows: Rows.load(rows), forest: Forest.load(forest) };
    return Object.assign(new Scorer(), parts, { calibration, clusters, unfitted });
  }
}
