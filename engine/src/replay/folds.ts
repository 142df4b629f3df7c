import { createEngine } from '../engine';
import type { PolicyInput } from '../policy';
import type { SavedModel } from '../predict';
import type { ReplayTool } from './play';
import { groupOf, type ReplayRecording, spread } from './script';

const FOLDS = 3;

/** Deals whole groups into folds of about equal size. With too few groups to go round, it deals single runs. */
export function foldsOf(recordings: ReplayRecording[]): ReplayRecording[][] {
  const keyOf = new Set(recordings.map(groupOf)).size >= FOLDS ? groupOf : ({ id }: ReplayRecording) => id;
  const groups = Map.groupBy(recordings, keyOf);
  const folds = Array.from({ length: FOLDS }, (): ReplayRecording[] => []);
  for (const [, members] of shuffled([...groups], ([key]) => key)) {
    folds.reduce((least, fold) => (fold.length < least.length ? fold : least)).push(...members);
  }
  return folds.map((fold) => shuffled(fold, ({ id }) => id));
}

/** In an order that is the same every time, and owes nothing to the order given. */
const shuffled = <Item>(items: Item[], keyOf: (item: Item) => string) =>
  items
    .map((item) => ({ item, order: spread(keyOf(item)) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);

export async function learnFrom(
  recordings: ReplayRecording[],
  { tools, policy }: { tools: ReplayTool[]; policy?: PolicyInput },
): Promise<SavedModel> {
  const engine = createEngine({ policy, tools: tools.map((tool) => ({ ...tool, handler() {} })) });
  await engine.learn(shuffled(recordings, ({ id }) => id));
  const model = engine.saveModel();
  await engine.close();
  return model;
}
