import type { Situation } from '../situation';
import { Counters, type Counter, type SavedCounters } from '../stats/counter';
import { logit, sigmoid } from '../stats/math';

/** A declared probability counts as this many runs, so it holds until real ones outweigh it. */
export const DECLARED_TRIALS = 20;
const FIRST_ORDER_TRIALS = 1;
const SECOND_ORDER_TRIALS = 3;
const STATE_TRIALS = 2;
/** A result shows many signs, so one counts only if it stands this many squared standard errors from the rest. */
const LEAST_SURPRISE = 5;
const MOST_SIGNS = 16;
const ANYWHERE = '';

export type SavedChain = { first: SavedCounters; second: SavedCounters; states: SavedCounters };

/** What has followed the last event, the last two, each sign in the last result, and anything at all. */
export interface Successors {
  first: Counter;
  second: Counter;
  states: Counter[];
  anywhere: Counter;
}

/** Empty where the user's message, or the session's start, came last. */
export const lastToolOf = ({ lastTools }: Situation): string => lastTools.at(-1) ?? '';

const pairOf = ({ trail }: Situation) => `${trail[1]} ${trail[0]}`;

const statesOf = ({ lastTools, signs }: Situation) =>
  lastTools.length > 0 ? signs.slice(0, MOST_SIGNS).map(String) : [];

export const smoothed = (counter: Counter, tool: string, prior: number, priorTrials: number): number =>
  (counter.count(tool) + priorTrials * prior) / (counter.trials + priorTrials);

/** The sign, such as a status or an empty list, after which this tool's share differs most clearly from its usual one. */
export function tellingState({ first, states }: Successors, tool: string): Counter | undefined {
  const usual = smoothed(first, tool, 0.5, FIRST_ORDER_TRIALS);
  let best: Counter | undefined;
  let greatest = LEAST_SURPRISE;
  for (const state of states) {
    const variance = usual * (1 - usual) * (1 / state.trials - 1 / (first.trials + 1));
    const surprise = (smoothed(state, tool, usual, STATE_TRIALS) - usual) ** 2 / variance;
    if (surprise > greatest) [best, greatest] = [state, surprise];
  }
  return best;
}

/** That a tool follows: the prior, refined by the last event, the last two, and the state of the last result. */
export function transitionChance(successors: Successors, tool: string, prior: number, isDeclared: boolean): number {
  const firstOrder = smoothed(successors.first, tool, prior, isDeclared ? DECLARED_TRIALS : FIRST_ORDER_TRIALS);
  const secondOrder = smoothed(successors.second, tool, firstOrder, isDeclared ? DECLARED_TRIALS : SECOND_ORDER_TRIALS);
  const state = tellingState(successors, tool);
  if (!state) return secondOrder;
  const shift = logit(smoothed(state, tool, firstOrder, STATE_TRIALS)) - logit(firstOrder);
  return sigmoid(logit(secondOrder) + shift);
}

/** A Markov chain of the first and second order, with the state of the last result. */
export class Chain {
  readonly first: Counters;
  private readonly second: Counters;
  private readonly states: Counters;

  constructor(saved?: SavedChain) {
    this.first = new Counters(saved?.first);
    this.second = new Counters(saved?.second);
    this.states = new Counters(saved?.states);
  }

  learn(situation: Situation, tools: ReadonlySet<string>, weight: number): void {
    // The wait for a user's first message is no choice of the model's.
    if (situation.entries > 0 || tools.size > 0) this.first.add(lastToolOf(situation), tools, weight);
    this.second.add(pairOf(situation), tools, weight);
    if (tools.size > 0) this.second.add(ANYWHERE, tools, weight);
    for (const state of statesOf(situation)) this.states.add(state, tools, weight);
  }

  successors(situation: Situation): Successors {
    return {
      first: this.first.of(lastToolOf(situation)),
      second: this.second.of(pairOf(situation)),
      states: statesOf(situation)
        .map((state) => this.states.of(state))
        .filter(({ trials }) => trials >= STATE_TRIALS),
      anywhere: this.second.of(ANYWHERE),
    };
  }

  save(): SavedChain {
    return { first: this.first.save(), second: this.second.save(), states: this.states.save() };
  }
}
