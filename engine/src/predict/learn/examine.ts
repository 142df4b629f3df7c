import { propose } from '../guess/candidates';
import { arrivalEvidence, SOON_STEPS } from '../guess/arrival';
import { evidenceOf } from '../guess/evidence';
import { repliesFrom } from '../guess/replies';
import { streamedEvidence } from '../guess/streamed';
import type { Survey } from '../guess/survey';
import type { Example } from '../stats/examples';
import type { Moment } from './moments';

export const QUESTIONS = ['soon', 'arrival', 'reply', 'streamed'] as const;

/** Most replies are text, so only the likelier candidates are kept from them. */
const LEAST_STREAMED = 0.05;

export type Examples = Record<(typeof QUESTIONS)[number], Example[]>;

export const noExamples = (): Examples => ({ soon: [], arrival: [], reply: [], streamed: [] });

/** Asks a first stage that has not seen this moment, and marks its answers: the second stage learns from them. */
export function examine({ soonIds, nextIds, isBare, opening }: Moment, survey: Survey, examples: Examples): void {
  const { situation, knowledge } = survey;
  const { candidates } = propose(survey);
  const evidences = evidenceOf(candidates, situation);
  const streamed = opening ? streamedEvidence(opening, candidates, evidences, survey) : [];
  candidates.forEach((candidate, i) => {
    const [isSoon, isNext] = [soonIds.has(candidate.id), nextIds.includes(candidate.id)];
    examples.soon.push({ evidence: evidences[i]!, label: isSoon });
    if (opening && Math.max(streamed[i]!.prior, candidate.prior) >= LEAST_STREAMED)
      examples.streamed.push({ evidence: streamed[i]!, label: isSoon });
    const arrives = soonIds.get(candidate.id) ?? -1;
    for (let later = 0; later <= Math.min(arrives, SOON_STEPS - 2); later++) {
      examples.arrival.push({ evidence: arrivalEvidence(evidences[i]!, candidate, later), label: later === arrives });
    }
    if (!isNext) return;
    for (const { calls, evidence } of repliesFrom(candidate, candidates, situation, knowledge)) {
      const isExact = calls.length === nextIds.length && calls.every(({ id }, at) => id === nextIds[at]);
      examples.reply.push({ evidence, label: isBare && isExact });
    }
  });
}
