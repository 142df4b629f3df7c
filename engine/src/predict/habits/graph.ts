import type { Situation } from '../situation';
import { Counters, type Counter, type SavedCounters } from '../stats/counter';

/** A declared probability counts as this many runs, so it holds until real ones outweigh it. */
export const DECLARED_TRIALS = 20;
const FIRST_ORDER_TRIALS = 1;
const SECOND_ORDER_TRIALS = 3;
const ANYWHERE = '';

export type SavedChain = { first: SavedCounters; second: SavedCounters };
export type SavedGraph = { next: SavedChain; soon: SavedChain; steps: SavedCounters };

/** What has followed a moment like this one, from the narrowest context to the broadest. */
export type Successors = [second: Counter, first: Counter, anywhere: Counter];

/** Empty where the user's message, or the session's start, came last. */
export const lastToolOf = ({ lastTools }: Situation): string => lastTools.at(-1) ?? '';

const pairOf = ({ trail }: Situation) => `${trail[1]} ${trail[0]}`;

export const smoothed = (counter: Counter, tool: string, prior: number, priorTrials: number): number =>
  (counter.count(tool) + priorTrials * prior) / (counter.trials + priorTrials);

/** That a tool follows: the prior, refined by the last event and then by the last two. */
export function transitionChance(
  [second, first]: Successors,
  tool: string,
  prior: number,
  isDeclared: boolean,
): number {
  const firstOrder = smoothed(first, tool, prior, isDeclared ? DECLARED_TRIALS : FIRST_ORDER_TRIALS);
  return smoothed(second, tool, firstOrder, isDeclared ? DECLARED_TRIALS : SECOND_ORDER_TRIALS);
}

/** A Markov chain of the first and second order. */
class Chain {
  readonly first: Counters;
  private readonly second: Counters;

  constructor(saved?: SavedChain) {
    this.first = new Counters(saved?.first);
    this.second = new Counters(saved?.second);
  }

  learn(situation: Situation, tools: ReadonlySet<string>, weight: number): void {
    // The wait for a user's first message is no choice of the model's.
    if (situation.entries > 0 || tools.size > 0) this.first.add(lastToolOf(situation), tools, weight);
    this.second.add(pairOf(situation), tools, weight);
    if (tools.size > 0) this.second.add(ANYWHERE, tools, weight);
  }

  successors(situation: Situation): Successors {
    return [this.second.of(pairOf(situation)), this.first.of(lastToolOf(situation)), this.second.of(ANYWHERE)];
  }

  save(): SavedChain {
    return { first: this.first.save(), second: this.second.save() };
  }
}

/** Which tools follow which, in the next step and within a few, and which are called side by side. */
export class Graph {
  readonly next: Chain;
  readonly soon: Chain;
  private readonly steps: Counters;

  constructor(saved?: SavedGraph) {
    this.next = new Chain(saved?.next);
    this.soon = new Chain(saved?.soon);
    this.steps = new Counters(saved?.steps);
  }

  /** `next` holds the tools of the next step, in order: none, where the model only spoke. */
  learn(situation: Situation, next: string[], soon: ReadonlySet<string>, weight: number): void {
    const distinct = new Set(next);
    this.next.learn(situation, distinct, weight);
    this.soon.learn(situation, soon, weight);
    if (distinct.size > 1) this.steps.add(next[0]!, [JSON.stringify([...distinct])], weight);
  }

  /** The commonest sequences of different tools that have made up one step, starting with this tool. */
  stepsFrom(tool: string): string[][] {
    const commonest = this.steps.of(tool).ranked().slice(0, 3);
    return commonest.map(([tools]) => JSON.parse(tools) as string[]);
  }

  save(): SavedGraph {
    return { next: this.next.save(), soon: this.soon.save(), steps: this.steps.save() };
  }
}
