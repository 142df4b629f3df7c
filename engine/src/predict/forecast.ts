import { argsOf, propose, type Candidate } from './guess/candidates';
import { chancesByStep } from './guess/arrival';
import { evidenceOf } from './guess/evidence';
import { explain } from './guess/explain';
import { repliesFrom } from './guess/replies';
import { streamedEvidence } from './guess/streamed';
import { Survey } from './guess/survey';
import { transitionChance } from './habits/chain';
import { gistOfReply } from './intent/probe';
import type { Model } from './model';
import type { Situation } from './situation';
import type { Forecast, ForecastOptions, Guess, StepGuess } from './types';

const LEAST_REPORTED = 0.02;
const LEAST_LEAD = 0.1;

interface Judged {
  candidate: Candidate;
  guess: Guess;
}

const likeliestFirst = <Item extends { probability: number }>(items: Item[]) =>
  items.filter(({ probability }) => probability >= LEAST_REPORTED).sort((a, b) => b.probability - a.probability);

function likelyWrites(situation: Situation, { catalog, habits }: Model): Forecast['unguessed'] {
  const successors = habits.graph.next.successors(situation);
  const declared = catalog.declaredAfter(situation.lastTools);
  return [...new Set([...declared.keys(), ...successors.first.ranked().map(([tool]) => tool)])]
    .filter((tool) => !catalog.isRead(tool))
    .map((tool) => ({
      tool,
      probability: transitionChance(successors, tool, declared.get(tool)?.probability ?? 0, declared.has(tool)),
      missing: [],
    }));
}

function nextSteps(judged: Judged[], situation: Situation, model: Model): StepGuess[] {
  const guesses = new Map(judged.map(({ candidate, guess }) => [candidate, guess]));
  const candidates = [...guesses.keys()];
  const steps = judged
    .filter(({ guess }) => guess.nextProbability >= LEAST_LEAD)
    .flatMap(({ candidate, guess }) =>
      repliesFrom(candidate, candidates, situation, model).map((reply) => ({
        calls: reply.calls.map((call) => guesses.get(call)!),
        probability: guess.nextProbability * model.reply.guardedProbability(reply.evidence),
      })),
    );
  return likeliestFirst(steps);
}

/** Proposes calls, scores them, and allows for the time that the model may take to ask. */
export function forecast(situation: Situation, model: Model, options: ForecastOptions): Forecast {
  const { elapsedMs, partialText = '' } = options;
  const survey = new Survey(situation, model, gistOfReply(partialText));
  const { candidates, underived } = propose(survey);
  const evidences = evidenceOf(candidates, situation);
  const streamed = partialText ? streamedEvidence(survey.streamedText, candidates, evidences, survey) : undefined;
  const pace = model.pace.at({ agent: situation.agent, after: situation.trail[0] }, elapsedMs);
  const judged = candidates.map((candidate, i): Judged => {
    const evidence = evidences[i]!;
    const { name } = candidate.tool.tool;
    const soon = streamed ? model.streamed.probability(streamed[i]!) : model.soon.probability(evidence);
    const chances = chancesByStep(soon, evidence, candidate, model.arrival);
    const guess = {
      tool: name,
      args: argsOf(candidate),
      ...pace.timed(chances, options.maxAgeMs(name)),
      nextProbability: chances[0]!,
      explain: () => explain(candidate, situation, model),
    };
    return { candidate, guess };
  });
  const unguessed = underived.map(({ tool, missing }) => ({ tool: tool.tool.name, probability: tool.next, missing }));
  return {
    guesses: likeliestFirst(judged.map(({ guess }) => guess)),
    unguessed: likeliestFirst(unguessed.concat(likelyWrites(situation, model))),
    // A reply that has begun with text is no longer calls alone.
    nextSteps: () => (partialText ? [] : nextSteps(judged, situation, model)),
    thinkMs: pace.thinkMs,
    improved: model.embeddings.awaited([
      situation.requestGist,
      survey.streamedText,
      ...survey.tools.map(({ tool }) => tool.gist),
    ]),
  };
}
