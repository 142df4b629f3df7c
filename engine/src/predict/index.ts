import { advance } from './advance';
import { Catalog } from './catalog';
import { forecast } from './forecast';
import { Embeddings } from './intent/embeddings';
import { learn } from './learn/learn';
import { Model } from './model';
import { beginning, type Situation } from './situation';
import { summaryOf } from './summary';
import type { Embedder, Forecaster, Predictor } from './types';

export { LEAST_OVERLAP } from './learn/span';
export type * from './types';

/** Learning pauses after this much work. */
const SLICE_MS = 3;

function forecasterAt(start: Situation, model: Model): Forecaster {
  let situation = start;
  return {
    add: (entry) => void (situation = advance(situation, entry, model.catalog, model.interest)),
    forecast: (options) => forecast(situation, model, options),
    fork: () => forecasterAt(situation, model),
  };
}

/** Joins small pieces of work into slices. The time measured here is the processor's, not the engine's clock. */
function* sliced(work: Generator<void | Promise<void>, void>): Generator<void | Promise<void>, void> {
  let began = performance.now();
  for (const waiting of work) {
    if (!waiting && performance.now() - began < SLICE_MS) continue;
    yield waiting;
    began = performance.now();
  }
}

export function createPredictor({ embedder }: { embedder?: Embedder } = {}): Predictor {
  const model = new Model(new Embeddings(embedder));
  return {
    setTools: (tools) => void (model.catalog = new Catalog(tools, model.catalog.rules)),
    setRules: (rules) => void (model.catalog = new Catalog(model.catalog.shapes, rules)),
    open: ({ agent, owner }) => forecasterAt(beginning(agent, owner), model),
    learn: (episodes) => sliced(learn(model, episodes)),
    save: () => model.save(),
    load: (saved) => model.load(saved),
    describe: () => summaryOf(model),
  };
}
