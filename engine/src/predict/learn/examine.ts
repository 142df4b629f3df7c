import { propose } from '../guess/candidates';
import { evidenceOf, imminenceOf } from '../guess/evidence';
import type { Knowledge } from '../guess/knowledge';
import { repliesFrom } from '../guess/replies';
import { streamedEvidence } from '../guess/streamed';
import type { Example } from '../stats/scorer';
import type { Moment } from './moments';

export const QUESTIONS = ['soon', 'next', 'reply', 'streamed'] as const;

/** Most replies are text, so only the likelier candidates are kept from them. */
const LEAST_STREAMED = 0.03;

export type Examples = Record<(typeof QUESTIONS)[number], Example[]>;

/** Asks a first stage that has not seen these moments, and marks its answers: the second stage learns from them. */
export function* examine(moments: Moment[], knowledge: Knowledge): Generator<void, Examples> {
  const examples: Examples = { soon: [], next: [], reply: [], streamed: [] };
  for (const { situation, soonIds, nextIds, isBare, opening } of moments) {
    const { candidates } = propose(situation, knowledge);
    const evidences = evidenceOf(candidates, situation);
    if (opening) {
      streamedEvidence(opening, candidates, evidences, situation, knowledge).forEach((evidence, i) => {
        if (evidence.prior >= LEAST_STREAMED)
          examples.streamed.push({ evidence, label: soonIds.has(candidates[i]!.id) });
      });
    }
    evidences.forEach((evidence, i) => {
      const candidate = candidates[i]!;
      examples.soon.push({ evidence, label: soonIds.has(candidate.id) });
      if (!soonIds.has(candidate.id)) return;
      examples.next.push({ evidence: imminenceOf(evidence, candidate), label: nextIds.includes(candidate.id) });
      if (!nextIds.includes(candidate.id)) return;
      for (const reply of repliesFrom(candidate, evidence, candidates, situation, knowledge.habits.graph)) {
        const isExact = reply.calls.length === nextIds.length && reply.calls.every(({ id }, at) => id === nextIds[at]);
        examples.reply.push({ evidence: reply.evidence, label: isBare && isExact });
      }
    });
    yield;
  }
  return examples;
}
