import { propose, type Candidate } from './guess/candidates';
import { evidenceOf, imminenceOf } from './guess/evidence';
import { explain } from './guess/explain';
import { repliesFrom } from './guess/replies';
import { transitionChance } from './habits/graph';
import type { Model } from './model';
import type { Situation } from './situation';
import type { Evidence } from './stats/scorer';
import type { Forecast, ForecastOptions, Guess, StepGuess } from './types';

const LEAST_REPORTED = 0.02;
const LEAST_LEAD = 0.1;

interface Judged {
  candidate: Candidate;
  evidence: Evidence;
  guess: Guess;
}

function likelyWrites(situation: Situation, { catalog, habits }: Model): Forecast['unguessed'] {
  const successors = habits.graph.successors(situation);
  const rules = situation.lastTools.flatMap((tool) => catalog.declaredAfter(tool));
  const declared = new Map(rules.map(({ to, probability }) => [to, probability]));
  return [...new Set([...declared.keys(), ...successors[1].ranked().map(([tool]) => tool)])]
    .filter((tool) => !catalog.isRead(tool))
    .map((tool) => ({
      tool,
      probability: transitionChance(successors, tool, declared.get(tool) ?? 0, declared.has(tool)),
      missing: [],
    }));
}

function nextSteps(judged: Judged[], situation: Situation, model: Model): StepGuess[] {
  const guesses = new Map(judged.map(({ candidate, guess }) => [candidate, guess]));
  const candidates = [...guesses.keys()];
  return judged
    .filter(({ guess }) => guess.nextProbability >= LEAST_LEAD)
    .flatMap(({ candidate, evidence, guess }) =>
      repliesFrom(candidate, evidence, candidates, situation, model.habits.graph).map((reply) => ({
        calls: reply.calls.map((call) => guesses.get(call)!),
        probability: guess.nextProbability * model.reply.probability(reply.evidence),
      })),
    )
    .sort((a, b) => b.probability - a.probability);
}

/** Proposes calls, scores them, and allows for the time that the model may take to ask. */
export function forecast(situation: Situation, model: Model, { maxAgeMs, elapsedMs }: ForecastOptions): Forecast {
  const { candidates, underived } = propose(situation, model);
  const occasion = { agent: situation.agent, after: situation.trail[0] };
  const thinkTime = model.pace.thinkTime(occasion, true);
  const judged = evidenceOf(candidates, situation).map((evidence, i): Judged => {
    const candidate = candidates[i]!;
    const { name } = candidate.tool.tool;
    const soon = model.soon.probability(evidence);
    const next = soon < LEAST_REPORTED ? 0 : soon * model.next.probability(imminenceOf(evidence, candidate));
    const { delayMs, freshNext, freshLater } = thinkTime.timing(elapsedMs, maxAgeMs(name));
    const guess = {
      tool: name,
      args: Object.fromEntries(
        candidate.choices.map(({ value }, at) => [
          candidate.names[at]!,
          typeof value === 'object' ? structuredClone(value) : value,
        ]),
      ),
      probability: next * freshNext + (soon - next) * freshLater,
      nextProbability: next,
      delayMs,
      explain: () => explain(candidate, situation, model),
    };
    return { candidate, evidence, guess };
  });
  const isWorthReporting = ({ probability }: { probability: number }) => probability >= LEAST_REPORTED;
  const byProbability = (a: { probability: number }, b: { probability: number }) => b.probability - a.probability;
  const unguessed = underived.map(({ tool, missing }) => ({ tool: tool.tool.name, probability: tool.next, missing }));
  return {
    guesses: judged
      .map(({ guess }) => guess)
      .filter(isWorthReporting)
      .sort(byProbability),
    unguessed: unguessed.concat(likelyWrites(situation, model)).filter(isWorthReporting).sort(byProbability),
    nextSteps: () => nextSteps(judged, situation, model),
    thinkMs: thinkTime.medianMs,
  };
}
