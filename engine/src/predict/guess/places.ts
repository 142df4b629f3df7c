import { countBin } from '../stats/math';
import { keyOf } from '../text/hash';
import { NOTHING } from '../values/found';
import type { Option, Sighting } from './options';

/** Where a value stands in a list that the agent may be going through. All are 0 outside a list. */
export interface ListPlace {
  /** 1 and up, by how many unused items stand before it. */
  place: number;
  listUsed: number;
  /** Whether the item before it was the last one used. */
  follows: number;
  listLength: number;
}

export const UNLISTED: ListPlace = { place: 0, listUsed: 0, follows: 0, listLength: 1 };

const NONE_USED = { index: -2, order: -1 };

export const listOf = ({ found, recipe }: Sighting): number => keyOf(found.document, found.list, recipe.hash);

const isListed = ({ found }: Sighting) => found.list !== 0 && found.length > 1;

/** `lastUse` gives the order in which this tool was given each value. */
export function placesOf(options: Option[], lastUse: ReadonlyMap<number, number>): ListPlace[] {
  const usedItems = new Map<number, { index: number; order: number }[]>();
  for (const { id, sightings } of options) {
    const order = lastUse.get(id);
    if (order === undefined) continue;
    for (const sighting of sightings)
      usedItems.getOrInsert(listOf(sighting), []).push({ index: sighting.found.index, order });
  }
  return options.map(({ sightings }) => {
    const home = sightings.find(isListed) ?? sightings[0]!;
    const { index, length } = home.found;
    if (length < 2) return UNLISTED;
    const used = usedItems.get(listOf(home)) ?? NOTHING;
    const latest = used.reduce((a, b) => (b.order > a.order ? b : a), NONE_USED);
    const unusedBefore = used.reduce((count, item) => count - +(item.index < index), index);
    return {
      place: 1 + Math.max(0, Math.min(unusedBefore, 4)),
      listUsed: Math.min(used.length, 3),
      follows: +(latest.index === index - 1),
      listLength: countBin(length),
    };
  });
}
