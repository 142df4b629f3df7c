import type { Knowledge } from '../guess/knowledge';
import { gistOfRequest } from '../intent/probe';
import type { Model } from '../model';
import { T } from '../tune';
import type { Episode } from '../types';
import { clustersOf } from './clusters';
import { derive } from './derive';
import { drillsOf, train } from './drills';
import { examine, QUESTIONS, type Examples } from './examine';
import { teachPace, teachRecipes, teachTools, type Lesson } from './lesson';
import { momentsOf, openingOf } from './moments';
import { gather, type Work } from './work';

const FOLDS = T('folds', 4);
const DAMP = T('ldamp', 0.5);
/** Fewer episodes than this are learned one by one, and more than that in several batches. */
const SMALLEST_BATCH = 8;
const LARGEST_BATCH = 1000;

const standInFor = ({ catalog, vault, embeddings, habits }: Model): Knowledge => ({
  catalog,
  vault,
  embeddings,
  habits: habits.clone(),
});

function textsOf(episodes: Episode[], { catalog }: Model): string[] {
  const said = episodes.flatMap(({ history }) =>
    history.map(({ type, text = '' }) => (type === 'user' ? gistOfRequest(text) : openingOf(text))),
  );
  return [...catalog.reads.map((tool) => tool.gist), ...said];
}

function* lessonOf(cluster: Episode[], model: Model): Work<Lesson> {
  const derivations = yield* gather(cluster, (episode) => derive(episode, model.catalog, model.vault));
  return { episodes: cluster.length, weight: cluster.length ** -DAMP, derivations, moments: [], drills: [] };
}

function* teachScorers(model: Model, marked: { examples: Examples; episodes: number }[]): Work {
  for (const question of QUESTIONS) {
    yield* model[question].learn(marked.map(({ examples, episodes }) => ({ examples: examples[question], episodes })));
  }
}

/** The model is examined and drilled on an episode before it counts it, so it meets it as something new. */
function* learnOne(model: Model, episode: Episode): Work {
  const moments = yield* momentsOf(episode, model);
  const examples = yield* examine(moments, model);
  const lesson = { ...(yield* lessonOf([episode], model)), moments, drills: yield* drillsOf(moments, model) };
  teachRecipes(model.habits, lesson);
  teachTools(model, lesson);
  teachPace(model, lesson);
  yield* train(model.habits.weights, [lesson]);
  yield* teachScorers(model, [{ examples, episodes: 1 }]);
}

/** Likewise for many: each fold of clusters meets a stand-in first stage, which has learned only the other folds. */
function* learnBatch(model: Model, episodes: Episode[]): Work {
  const clusters = (yield* clustersOf(episodes)).sort((a, b) => b.length - a.length);
  const lessons: Lesson[] = [];
  for (const cluster of clusters) lessons.push(yield* lessonOf(cluster, model));
  const outside = (fold: number) => lessons.filter((_, i) => i % FOLDS !== fold);
  const standIns: Knowledge[] = [];
  for (let fold = 0; fold < FOLDS; fold++) yield void standIns.push(standInFor(model));
  // Recipes come first, since they decide what a situation keeps.
  for (const lesson of lessons) yield teachRecipes(model.habits, lesson);
  for (const [i, lesson] of lessons.entries()) {
    lesson.moments = yield* gather(clusters[i]!, (episode) => momentsOf(episode, model));
    teachTools(model, lesson);
    teachPace(model, lesson);
  }
  for (const [fold, standIn] of standIns.entries()) {
    for (const lesson of outside(fold)) {
      teachRecipes(standIn.habits, lesson);
      yield teachTools(standIn, lesson);
    }
  }
  for (const [i, lesson] of lessons.entries()) {
    lesson.drills = yield* drillsOf(lesson.moments, standIns[i % FOLDS]!);
  }
  for (const [fold, { habits }] of standIns.entries()) yield* train(habits.weights, outside(fold));
  yield* train(model.habits.weights, lessons);
  const marked = [];
  for (const [i, { moments, episodes }] of lessons.entries()) {
    marked.push({ examples: yield* examine(moments, standIns[i % FOLDS]!), episodes });
  }
  yield* teachScorers(model, marked);
}

/** Learns from finished episodes, in small pieces of work. */
export function* learn(model: Model, episodes: Episode[]): Generator<void | Promise<void>, void> {
  const batches = episodes.length < SMALLEST_BATCH ? episodes.length : Math.ceil(episodes.length / LARGEST_BATCH);
  const size = Math.ceil(episodes.length / batches);
  for (let from = 0; from < episodes.length; from += size) {
    const batch = episodes.slice(from, from + size);
    yield* model.embeddings.pin(() => textsOf(batch, model));
    yield* size === 1 ? learnOne(model, batch[0]!) : learnBatch(model, batch);
    model.embeddings.unpin();
    model.episodes += batch.length;
  }
}
