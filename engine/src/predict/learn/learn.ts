import type { Derivation } from '../habits/cookbook';
import type { Habits } from '../habits/habits';
import type { Model } from '../model';
import { randomFrom, shuffled } from '../stats/math';
import { T } from '../tune';
import type { Episode } from '../types';
import { clustersOf } from './clusters';
import { derive } from './derive';
import { drillOf, type Drill } from './drills';
import { examine, QUESTIONS, type Examples } from './examine';
import { momentsOf, type Moment } from './moments';

const FOLDS = T('folds', 4);
const EPOCHS = T('epochs', 2);
const DAMP = T('ldamp', 0.5);
/** Fewer episodes than this are learned one by one, and more than that in several batches. */
const SMALLEST_BATCH = 8;
const LARGEST_BATCH = 1000;

type Work<Result = void> = Generator<void, Result>;

/** A cluster of like episodes, as the first stage learns it. */
interface Lesson {
  episodes: number;
  weight: number;
  derivations: Derivation[];
  moments: Moment[];
  drills: Drill[];
}

function* gather<Item, Result>(items: Item[], work: (item: Item) => Work<Result[]>): Work<Result[]> {
  const results: Result[][] = [];
  for (const item of items) results.push(yield* work(item));
  return results.flat();
}

function teachRecipes({ cookbook }: Habits, { derivations, weight }: Lesson) {
  for (const derivation of derivations) cookbook.learn(derivation, weight);
}

function teachTransitions({ graph }: Habits, { moments, weight }: Lesson) {
  for (const { situation, next } of moments)
    graph.learn(
      situation,
      next.map(({ tool }) => tool),
      weight,
    );
}

function* train({ weights }: Habits, lessons: Lesson[], epochs: number): Work {
  const drills = lessons.flatMap(({ drills, weight }) => drills.map((drill) => ({ drill, weight })));
  const random = randomFrom(drills.length);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { drill, weight } of shuffled(drills, random)) yield drill(weights, weight);
  }
}

function teachPace({ pace, catalog }: Model, { situation, reply, next }: Moment) {
  if (reply?.thinkMs === undefined) return;
  const reads = reply.type === 'step' && next.some(({ tool }) => catalog.isRead(tool));
  pace.learn({ agent: situation.agent, after: situation.trail[0] }, reads, reply.thinkMs);
}

/** Teaches the model's own first stage. Recipes come first, since they decide what a situation keeps. */
function* study(model: Model, clusters: Episode[][]): Work<Lesson[]> {
  const lessons: Lesson[] = [];
  for (const cluster of clusters) {
    const derivations = yield* gather(cluster, (episode) => derive(episode, model.catalog, model.vault));
    lessons.push({ episodes: cluster.length, weight: cluster.length ** -DAMP, derivations, moments: [], drills: [] });
    teachRecipes(model.habits, lessons.at(-1)!);
  }
  for (const [i, lesson] of lessons.entries()) {
    lesson.moments = yield* gather(clusters[i]!, (episode) => momentsOf(episode, model));
    teachTransitions(model.habits, lesson);
    for (const moment of lesson.moments) teachPace(model, moment);
  }
  for (const { moments, drills } of lessons)
    for (const moment of moments) yield void drills.push(drillOf(moment, model));
  yield* train(model.habits, lessons, EPOCHS);
  return lessons;
}

function* teachScorers(model: Model, marked: { examples: Examples; episodes: number }[]): Work {
  for (const question of QUESTIONS) {
    yield* model[question].learn(marked.map(({ examples, episodes }) => ({ examples: examples[question], episodes })));
  }
}

/** The model is examined on an episode before it studies it. */
function* learnOne(model: Model, episode: Episode): Work {
  const examples = yield* examine(yield* momentsOf(episode, model), model);
  yield* study(model, [[episode]]);
  yield* teachScorers(model, [{ examples, episodes: 1 }]);
}

/** Each fold of clusters examines a stand-in first stage, which has studied all the other folds. */
function* learnBatch(model: Model, episodes: Episode[]): Work {
  const before = model.habits.clone();
  const clusters = (yield* clustersOf(episodes)).sort((a, b) => b.length - a.length);
  const lessons = yield* study(model, clusters);
  const marked: { examples: Examples; episodes: number }[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const habits = before.clone();
    const others = lessons.filter((_, i) => i % FOLDS !== fold);
    for (const lesson of others) {
      teachRecipes(habits, lesson);
      yield teachTransitions(habits, lesson);
    }
    yield* train(habits, others, EPOCHS);
    for (let i = fold; i < lessons.length; i += FOLDS) {
      const examples = yield* examine(lessons[i]!.moments, { catalog: model.catalog, vault: model.vault, habits });
      marked[i] = { examples, episodes: lessons[i]!.episodes };
    }
  }
  yield* teachScorers(model, marked);
}

/** Learns from finished episodes, in small pieces of work. */
export function* learn(model: Model, episodes: Episode[]): Work {
  const size =
    episodes.length < SMALLEST_BATCH ? 1 : Math.ceil(episodes.length / Math.ceil(episodes.length / LARGEST_BATCH));
  for (let from = 0; from < episodes.length; from += size) {
    const batch = episodes.slice(from, from + size);
    yield* size === 1 ? learnOne(model, batch[0]!) : learnBatch(model, batch);
    model.episodes += batch.length;
  }
}
