import { hashJson } from '../text/hash';
import { wordsOf } from '../text/words';
import type { Episode } from '../types';

const ALIKE_WORDING = 0.5;
const ALIKE_VALUES = 0.4;
/** No cluster grows past this share of the episodes, so that some are always left to learn from. */
const LARGEST_SHARE = 1 / 8;
const MOST_TERMS = 60;

function wordingOf({ history }: Episode): number[] {
  const request = history.find((entry) => entry.type === 'user');
  return wordsOf(request?.text.slice(0, 1000) ?? '');
}

const valuesOf = ({ history }: Episode) =>
  history.flatMap((entry) =>
    entry.type === 'step' ? entry.calls.flatMap(({ args }) => Object.values(args).map(hashJson)) : [],
  );

/** The pairs of episodes whose terms, weighted by rarity, have at least this cosine. */
function* alikePairs(termsOfEach: number[][], least: number): Generator<void, [number, number, number][]> {
  const sets = termsOfEach.map((terms) => [...new Set(terms)].slice(0, MOST_TERMS));
  const holders = new Map<number, number[]>();
  sets.forEach((terms, i) => terms.forEach((term) => holders.getOrInsert(term, []).push(i)));
  const weightOf = (term: number) => Math.log(sets.length / holders.get(term)!.length) ** 2;
  const norms = sets.map((terms) => Math.sqrt(terms.reduce((sum, term) => sum + weightOf(term), 0)));
  const pairs: [number, number, number][] = [];
  for (const [i, terms] of sets.entries()) {
    const products = new Float32Array(i);
    for (const term of terms) {
      const weight = weightOf(term);
      for (const other of holders.get(term)!) if (other < i) products[other]! += weight;
    }
    products.forEach((product, other) => {
      const cosine = product / (norms[i]! * norms[other]!);
      if (cosine >= least) pairs.push([i, other, cosine / least]);
    });
    yield;
  }
  return pairs;
}

/**
 * Groups the episodes that repeat one task or concern one customer, by their wording and their rare values.
 * Tested on a near copy of what it had learned, a model would look far surer than it is on anything new.
 */
export function* clustersOf(episodes: Episode[]): Generator<void, Episode[][]> {
  const pairs = [
    ...(yield* alikePairs(episodes.map(wordingOf), ALIKE_WORDING)),
    ...(yield* alikePairs(episodes.map(valuesOf), ALIKE_VALUES)),
  ];
  const clusters = episodes.map((_, i) => [i]);
  for (const [a, b] of pairs.sort((x, y) => y[2] - x[2])) {
    const [first, second] = [clusters[a]!, clusters[b]!];
    if (first === second || first.length + second.length > LARGEST_SHARE * episodes.length) continue;
    first.push(...second);
    for (const member of second) clusters[member] = first;
  }
  return [...new Set(clusters)].map((members) => members.map((i) => episodes[i]!));
}
