import { BINS, countBin, logit, probabilityBin } from './math';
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

/** How many of a row's first bins are probabilities. */
export const ratesIn = ({ contexts, chances }: Evidence): number => contexts.length + 1 + chances.length;

interface Encoded {
  bins: Uint8Array;
  margin: number;
  highestRate: number;
}

/** Evidence as a row of bins: each context's rate, the prior, the chances, how much was counted, and the facts. */
export function encode(evidence: Evidence, lookUp: (context: number) => Tally): Encoded {
  const { prior, priorTrials, contexts, chances, facts } = evidence;
  const rates = ratesIn(evidence);
  const bins = new Uint8Array(rates + REFINING + facts.length);
  let estimate = prior;
  let highestRate = 0;
  for (let i = 0; i < contexts.length; i++) {
    const { hits, trials } = lookUp(contexts[i]!);
    const strength = i < REFINING ? priorTrials : 1;
    const rate = (hits + strength * estimate) / (trials + strength);
    bins[i] = probabilityBin(rate);
    highestRate = Math.max(highestRate, rate);
    if (i >= REFINING) continue;
    estimate = rate;
    bins[rates + i] = countBin(trials);
  }
  bins[contexts.length] = probabilityBin(prior);
  for (let i = 0; i < chances.length; i++) bins[contexts.length + 1 + i] = probabilityBin(chances[i]!);
  for (let i = 0; i < facts.length; i++) bins[rates + REFINING + i] = Math.min(BINS - 1, facts[i]!);
  return { bins, margin: logit(prior), highestRate };
}
