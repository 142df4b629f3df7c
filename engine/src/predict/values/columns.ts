import type { Json } from '../../json';
import type { Said } from '../text/mentions';
import { numberIn } from './extremes';
import { origins, type Found, type Interest } from './found';

const MOST_PICKS = 4;

/** The values of one origin in one list, and what describes each. */
export interface Column {
  items: Found[];
  abouts: Json[];
}

/** The items that any word of the user's tells from the rest; those that each word does; those under each number. */
function picksOf({ items, abouts }: Column, said: Said): Found[][] {
  const isSome = (pick: Found[]) => pick.length > 0 && pick.length < items.length;
  const holders = new Map<number, Found[]>();
  for (const item of items) {
    for (const word of new Set(item.labels.flat())) if (said.words.has(word)) holders.getOrInsert(word, []).push(item);
  }
  const byWord = [...holders.values()].filter(isSome);
  const byAnyWord = items.filter((item) => byWord.some((pick) => pick.includes(item)));
  const measures = abouts.map(numberIn);
  const byNumber = said.numbers.map((bound) => items.filter((_, i) => measures[i]! <= bound));
  const picks = [byAnyWord, ...byWord, ...byNumber].filter(isSome);
  const distinct = new Map(picks.map((pick) => [pick.map(({ index }) => index).join(), pick]));
  return [...distinct.values()].slice(0, MOST_PICKS);
}

/** Lists as values: a whole column, and the parts of it that the user's words pick out. */
export function listsFrom(column: Column, whole: Found, interest: Interest, said: Said): Found[] {
  const { origin: itemOrigin, length: listLength } = column.items[0]!;
  if (column.items.length !== listLength) return [];
  return (['all', 'matching'] as const).flatMap((part) => {
    const origin = origins.part(itemOrigin, part);
    if (!interest.hasOrigin(origin)) return [];
    const lists = part === 'all' ? [column.items] : picksOf(column, said);
    const { length } = lists;
    return lists.map((items, index) => ({ ...whole, origin, value: items.map(({ value }) => value), index, length }));
  });
}
