import { countBin, logit, probabilityBin } from './math';
import type { Tally } from './tallies';

/** The first contexts run from broad to narrow, and each refines the estimate of the one before. */
const REFINING = 3;

/** What is known about one yes-or-no question. None of it is particular to a domain. */
export interface Evidence {
  /** The probability before any counting, and how many trials it is worth. */
  prior: number;
  priorTrials: number;
  /** Hashed contexts, whose past outcomes are counted. */
  contexts: number[];
  /** Probabilities from elsewhere, and other facts as bins. */
  chances: number[];
  facts: number[];
}

/** Evidence as a row of bins. The first `rates` of them are probabilities. */
export function encode({ prior, priorTrials, contexts, chances, facts }: Evidence, lookUp: (context: number) => Tally) {
  const bins = new Uint8Array(contexts.length + 1 + chances.length + REFINING + facts.length);
  const rates = contexts.length + 1 + chances.length;
  let estimate = prior;
  for (let i = 0; i < contexts.length; i++) {
    const { hits, trials } = lookUp(contexts[i]!);
    const strength = i < REFINING ? priorTrials : 1;
    const rate = (hits + strength * estimate) / (trials + strength);
    bins[i] = probabilityBin(rate);
    if (i >= REFINING) continue;
    estimate = rate;
    bins[rates + i] = countBin(trials);
  }
  bins[contexts.length] = probabilityBin(prior);
  for (let i = 0; i < chances.length; i++) bins[contexts.length + 1 + i] = probabilityBin(chances[i]!);
  bins.set(facts, rates + REFINING);
  return { bins, rates, margin: logit(prior) };
}
