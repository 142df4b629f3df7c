import { percent } from '../../percent';
import { lastToolOf, tellingState } from '../habits/chain';
import type { Situation } from '../situation';
import type { Explanation } from '../types';
import { describeOrigin, origins } from '../values/found';
import type { Recipe } from '../values/rewrites';
import type { Candidate } from './candidates';
import type { Knowledge } from './knowledge';

/** Says where a value comes from. A literal's own value is left out, as is any text that is not given. */
export function describeRecipe({ origin, rewrite, constant }: Recipe, isAffixed = constant !== undefined): string {
  const [prefix, suffix] = Array.isArray(constant) ? (constant as string[]) : [];
  const affixes = [prefix && `after "${prefix}"`, suffix && `before "${suffix}"`].filter(Boolean).join(' and ');
  const around = origin !== origins.literal && isAffixed ? affixes || 'inside fixed text' : '';
  return [describeOrigin(origin), rewrite, around].filter(Boolean).join(', ');
}

export function explain(candidate: Candidate, situation: Situation, { habits }: Knowledge): Explanation {
  const { tool, declared, transition, next } = candidate.tool;
  const { said, described, place, listUsed } = candidate.traits;
  const successors = habits.graph.next.successors(situation);
  const followers = successors.first;
  const state = tellingState(successors, tool.name);
  const count = followers.count(tool.name);
  const last = lastToolOf(situation) || (situation.userTurns ? "the user's message" : "the session's start");
  const cause = situation.lastTools.length > 0 ? 'The calls and words so far' : "The user's words";
  const reasons = [
    declared &&
      `A declared rule says that ${tool.name} follows ${declared.from} ${percent(declared.probability)} of the time.`,
    count > 0 && `${tool.name} has followed ${last} in ${percent(count / followers.trials)} of the steps learned.`,
    state &&
      `After a result in this state, it has come next ${percent(state.count(tool.name) / state.trials)} of the time.`,
    Math.abs(next - transition) >= 0.1 &&
      `${cause} ${next > transition ? 'raise' : 'lower'} that from ${percent(transition)} to ${percent(next)}.`,
    said > 0 && 'The user named this value.',
    said === 0 && described > 1 && 'The user named another field of the same record.',
    place === 1 && listUsed > 0 && 'It is the next item of a list that the agent is going through.',
  ].filter((reason) => typeof reason === 'string');
  return {
    reasons: reasons.length > 0 ? reasons : [`The session holds the arguments that ${tool.name} takes.`],
    origins: Object.fromEntries(
      candidate.choices.map(({ sightings }, i) => [candidate.names[i]!, describeRecipe(sightings[0]!.recipe)]),
    ),
  };
}
