import type { Situation } from '../situation';
import { Counters, type SavedCounters } from '../stats/counter';
import { Chain, type SavedChain } from './chain';

export type SavedGraph = { next: SavedChain; soon: SavedChain; steps: SavedCounters };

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
