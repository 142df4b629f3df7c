import { Centroids, type SavedCentroids } from '../intent/centroids';
import { Weights, type SavedWeights } from '../stats/weights';
import { Cookbook, type SavedCookbook } from './cookbook';
import { Graph, type SavedGraph } from './graph';

export type SavedHabits = {
  graph: SavedGraph;
  cookbook: SavedCookbook;
  centroids: SavedCentroids;
  weights: SavedWeights;
};

/** The first stage: what proposes tools and their arguments. */
export class Habits {
  constructor(
    readonly graph = new Graph(),
    readonly cookbook = new Cookbook(),
    readonly centroids = new Centroids(),
    readonly weights = new Weights(),
  ) {}

  clone(): Habits {
    return new Habits(
      new Graph(this.graph.save()),
      new Cookbook(this.cookbook.save()),
      new Centroids(this.centroids.save()),
      this.weights.clone(),
    );
  }

  save(): SavedHabits {
    return {
      graph: this.graph.save(),
      cookbook: this.cookbook.save(),
      centroids: this.centroids.save(),
      weights: this.weights.save(),
    };
  }

  static load({ graph, cookbook, centroids, weights }: SavedHabits): Habits {
    return new Habits(new Graph(graph), new Cookbook(cookbook), new Centroids(centroids), Weights.load(weights));
  }
}
