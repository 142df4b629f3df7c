import type { Situation } from '../situation';
import { Counters, type Counter, type SavedCounters } from '../stats/counter';

/** A declared probability counts as this many runs, so it holds until real ones outweigh it. */
export const DECLARED_TRIALS = 20;
const FIRST_ORDER_TRIALS = 1;
const SECOND_ORDER_TRIALS = 3;
const ANYWHERE = '';

export type SavedGraph = { first: SavedCounters; second: SavedCounters; steps: SavedCounters };

/** Empty where the user's message, or the session's start, came last. */
export const lastToolOf = ({ lastTools }: Situation): string => lastTools.at(-1) ?? '';

const pairOf = (situation: Situation) => `${situation.trail[1]} ${situation.trail[0]}`;

export const smoothed = (counter: Counter, tool: string, prior: number, priorTrials: number): number =>
  (counter.count(tool) + priorTrials * prior) / (counter.trials + priorTrials);

/** The first- and second-order Markov graph over tools, and which tools are called side by side. */
export class Graph {
  readonly first: Counters;
  private readonly second: Counters;
  private readonly steps: Counters;

  constructor(saved?: SavedGraph) {
    this.first = new Counters(saved?.first);
    this.second = new Counters(saved?.second);
    this.steps = new Counters(saved?.steps);
  }

  /** `tools` are those of the next step, in order: none, where the model only spoke. */
  learn(situation: Situation, tools: string[], weight: number): void {
    const distinct = new Set(tools);
    // The wait for a user's first message is no choice of the model's.
    if (situation.entries > 0 || tools.length > 0) this.first.add(lastToolOf(situation), distinct, weight);
    this.second.add(pairOf(situation), distinct, weight);
    if (tools.length > 0) this.second.add(ANYWHERE, distinct, weight);
    if (distinct.size > 1) this.steps.add(tools[0]!, [JSON.stringify([...distinct])], weight);
  }

  /** What has followed here, from the narrowest context to the broadest. */
  successors(situation: Situation): [second: Counter, first: Counter, anywhere: Counter] {
    return [this.second.of(pairOf(situation)), this.first.of(lastToolOf(situation)), this.second.of(ANYWHERE)];
  }

  /** The sequences of different tools that have made up one step, starting with this tool. */
  stepsFrom(tool: string): string[][] {
    return this.steps
      .of(tool)
      .ranked()
      .slice(0, 3)
      .map(([tools]) => JSON.parse(tools) as string[]);
  }

  save(): SavedGraph {
    return { first: this.first.save(), second: this.second.save(), steps: this.steps.save() };
  }
}

/** That a tool is in the next step: the prior, refined by the last event and then by the last two. */
export function transitionChance([second, first]: Counter[], tool: string, prior: number, isDeclared: boolean): number {
  const firstOrder = smoothed(first!, tool, prior, isDeclared ? DECLARED_TRIALS : FIRST_ORDER_TRIALS);
  return smoothed(second!, tool, firstOrder, isDeclared ? DECLARED_TRIALS : SECOND_ORDER_TRIALS);
}
