import { mix } from '../text/hash';
import { FOLDS } from './boosting';
import { encode, type Evidence } from './encode';
import { randomFrom } from './math';
import type { Row } from './rows';
import { Tallies, type Tally } from './tallies';

/** Repeats of one task are worth less than as many different tasks: their number to this power is divided out. */
const TALLY_DAMPING = 0.7;
const ROW_DAMPING = 0.25;
/** Misses scored this low are plentiful and alike, so one in a few stands for the rest. */
const EASY_MARGIN = -3;
const EASY_SAMPLING = 5;

export interface Example {
  evidence: Evidence;
  label: boolean;
}

/** The examples of a few episodes that resemble each other. */
export interface Cluster {
  examples: Example[];
  episodes: number;
}

export function talliesOf({ examples, episodes }: Cluster): Tallies {
  const tallies = new Tallies();
  for (const { evidence, label } of examples) for (const context of evidence.contexts) tallies.add(context, +label, 1);
  for (const tally of tallies.counts.values()) {
    const worth = Math.min(tally.trials, episodes) ** -TALLY_DAMPING;
    tally.hits *= worth;
    tally.trials *= worth;
  }
  return tallies;
}

/** `serial` counts the clusters learned so far. */
export function rowsOf({ examples, episodes }: Cluster, serial: number, lookUp: (context: number) => Tally): Row[] {
  const random = randomFrom(mix(serial, 0));
  const fold = serial % FOLDS;
  return examples.flatMap(({ evidence, label }) => {
    const { bins, margin } = encode(evidence, lookUp);
    const sampling = !label && margin < EASY_MARGIN ? EASY_SAMPLING : 1;
    return random() * sampling < 1 ? [{ bins, margin, label, fold, weight: sampling * episodes ** -ROW_DAMPING }] : [];
  });
}
