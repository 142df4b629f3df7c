import type { Knowledge } from '../guess/knowledge';
import { gistOfRequest } from '../intent/probe';
import type { Model } from '../model';
import { FOLDS } from '../stats/boosting';
import { randomFrom, shuffled } from '../stats/math';
import type { Episode } from '../types';
import { clustersOf } from './clusters';
import { train } from './drills';
import { QUESTIONS } from './examine';
import { Lesson } from './lesson';
import { openingOf } from './moments';
import type { Work } from './work';

/**
 * Where there are few clusters, a stand-in can spare only one or two of them. A fold of the trees' own test holds
 * whole stand-ins, or trees that told the stand-ins apart would pass it.
 */
const foldsFor = (clusters: number) => (clusters <= 16 ? 2 * FOLDS : FOLDS);
/** Fewer episodes than this are learned one by one, and more than that in several batches. */
const SMALLEST_BATCH = 8;
const LARGEST_BATCH = 1000;
/** A batch is held in memory while it is learned, at about 20 kB an entry. */
const MOST_ENTRIES = 12_000;

function* teachScorers(model: Model, lessons: Lesson[]): Work {
  for (const question of QUESTIONS) {
    yield* model[question].learn(lessons.map(({ examples, episodes }) => ({ examples: examples[question], episodes })));
  }
}

/** The model is drilled and examined on an episode before it counts it, so it meets it as something new. */
function* learnOne(model: Model, episode: Episode): Work {
  const lesson = new Lesson([episode], model);
  yield* lesson.replay();
  yield* lesson.prepareDrills(model);
  yield* lesson.examine();
  yield* lesson.derive();
  lesson.teachRecipes(model);
  lesson.teachTools(model);
  lesson.teachPace();
  yield* train(model.habits.weights, [lesson]);
  yield* teachScorers(model, [lesson]);
}

/** Likewise for many: each fold of clusters meets a stand-in first stage, which has learned only the other folds. */
function* learnBatch(model: Model, episodes: Episode[]): Work {
  const { catalog, vault, embeddings } = model;
  // Shuffled, or logs that take turns between kinds of task would give each fold one kind.
  const clusters = shuffled(yield* clustersOf(episodes), randomFrom(episodes.length)).sort(
    (a, b) => b.length - a.length,
  );
  const lessons = clusters.map((cluster) => new Lesson(cluster, model));
  const folds = foldsFor(lessons.length);
  const standIns: Knowledge[] = [];
  while (standIns.length < folds)
    yield void standIns.push({ catalog, vault, embeddings, habits: model.habits.clone() });
  const pupilsOf = (lesson: number) => [model, ...standIns.filter((_, fold) => fold !== lesson % folds)];

  // Recipes come first, since they decide what a replayed session keeps.
  for (const [i, lesson] of lessons.entries()) {
    yield* lesson.derive();
    for (const pupil of pupilsOf(i)) yield lesson.teachRecipes(pupil);
  }
  for (const [i, lesson] of lessons.entries()) {
    yield* lesson.replay();
    for (const pupil of pupilsOf(i)) yield lesson.teachTools(pupil);
    lesson.teachPace();
  }
  for (const [i, lesson] of lessons.entries()) yield* lesson.prepareDrills(standIns[i % folds]!);
  for (const [fold, pupil] of standIns.entries()) {
    yield* train(
      pupil.habits.weights,
      lessons.filter((_, i) => pupilsOf(i).includes(pupil)),
    );
    // The model takes the stand-ins' mean, which is steadier than any one of them, and no surer than the trees expect.
    yield model.habits.weights.approach(pupil.habits.weights, 1 / (fold + 1));
  }
  for (const lesson of lessons) {
    yield* lesson.examine();
    lesson.close();
  }
  yield* teachScorers(model, lessons);
}

function textsOf(episodes: Episode[], { catalog }: Model): string[] {
  const entries = episodes.flatMap(({ history }) => history);
  const said = entries.map(({ type, text = '' }) => (type === 'user' ? gistOfRequest(text) : openingOf(text)));
  return [...catalog.reads.map((tool) => tool.gist), ...said];
}

/** Learns from finished episodes, in small pieces of work. It yields a promise where it must wait for the embedder. */
export function* learn(model: Model, episodes: Episode[]): Generator<void | Promise<void>, void> {
  const entries = episodes.reduce((sum, { history }) => sum + history.length, 0);
  const needed = Math.ceil(Math.max(episodes.length / LARGEST_BATCH, entries / MOST_ENTRIES));
  const batches = episodes.length < SMALLEST_BATCH * needed ? episodes.length : needed;
  const size = Math.ceil(episodes.length / batches);
  for (let from = 0; from < episodes.length; from += size) {
    const batch = episodes.slice(from, from + size);
    yield* model.embeddings.pin(() => textsOf(batch, model));
    yield* size === 1 ? learnOne(model, batch[0]!) : learnBatch(model, batch);
    model.embeddings.unpin();
    model.episodes += batch.length;
  }
}
