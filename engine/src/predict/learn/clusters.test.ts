import { expect, it } from 'vitest';
import { episodes, step, user } from '../testing/library';
import type { HistoryEntry } from '../types';
import { clustersOf } from './clusters';

it.each<[string, (n: number) => HistoryEntry[]]>([
  ['wording', (n) => [user(`Please find topic${n % 10} by author${n % 10}`)]],
  ['rare values', (n) => [user(`request${n}`), step('look', { branch: 'main', card: `C-${n % 10}` })]],
])('groups the episodes that share their %s', (_, historyOf) => {
  const lessons = episodes(40, historyOf);
  const work = clustersOf(lessons);
  let state = work.next();
  while (!state.done) state = work.next();
  const tasks = state.value.map((cluster) => cluster.map((episode) => lessons.indexOf(episode) % 10).join(''));
  expect(tasks.sort()).toEqual([...'0123456789'].map((task) => task.repeat(4)));
});
