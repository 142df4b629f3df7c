import { Weights, type SavedWeights } from '../stats/weights';
import { Cookbook, type SavedCookbook } from './cookbook';
import { Graph, type SavedGraph } from './graph';

export type SavedHabits = { graph: SavedGraph; cookbook: SavedCookbook; weights: SavedWeights };

/** The first stage: what proposes tools and their arguments. */
export class Habits {
  constructor(
    readonly graph = new Graph(),
    readonly cookbook = new Cookbook(),
    readonly weights = new Weights(),
  ) {}

  clone(): Habits {
    return new Habits(new Graph(this.graph.save()), new Cookbook(this.cookbook.save()), this.weights.clone());
  }

  save(): SavedHabits {
    return { graph: this.graph.save(), cookbook: this.cookbook.save(), weights: this.weights.save() };
  }

  static load({ graph, cookbook, weights }: SavedHabits): Habits {
    return new Habits(new Graph(graph), new Cookbook(cookbook), Weights.load(weights));
  }
}
