import type { Evidence } from '../stats/encode';
import type { Scorer } from '../stats/scorer';
import { mix } from '../text/hash';
import type { Candidate } from './candidates';

/** A call comes "soon" if it is within this many steps, with no write or user message before it. */
export const SOON_STEPS = 5;
const LATER_PRIOR = 0.6;
const NEGLIGIBLE = 0.03;

/** For the question "given that it comes soon, and not in the first `later` steps, is it in the one after them?". */
export function arrivalEvidence(evidence: Evidence, { tool, rank }: Candidate, later: number): Evidence {
  const nextShare = Math.min(0.99, tool.next / tool.soon) * (rank === 0 ? 1 : 0.5);
  return {
    prior: later === 0 ? nextShare : LATER_PRIOR,
    priorTrials: evidence.priorTrials,
    contexts: evidence.contexts.map((context) => mix(context, later)),
    chances: [...evidence.chances, evidence.prior],
    facts: [...evidence.facts, later, Math.max(0, Math.min(8, 4 + rank - later))],
  };
}

/** Shares out a call's chance of coming soon among the coming steps. */
export function chancesByStep(soon: number, evidence: Evidence, candidate: Candidate, arrival: Scorer): number[] {
  const chances: number[] = [];
  let left = soon;
  while (left > NEGLIGIBLE && chances.length < SOON_STEPS - 1) {
    chances.push(left * arrival.probability(arrivalEvidence(evidence, candidate, chances.length)));
    left -= chances.at(-1)!;
  }
  return [...chances, left];
}
