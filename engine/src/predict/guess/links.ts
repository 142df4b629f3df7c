import { keyOf, mix } from '../text/hash';
import type { Found } from '../values/found';
import type { Choice } from './choices';

const NEAR_CHARS = 24;
const ALIKE_CHARS = 5;

/** How two values stand to each other, the closest first. Neighbouring words count as one record. */
const [SAME, RECORD, NESTED, JUST_AFTER, JUST_BEFORE, AFTER, BEFORE, DOCUMENT, APART] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

function relationInText(a: Found, b: Found): number {
  const gap = b.start - a.end;
  if (gap < 0) return a.start - b.end < NEAR_CHARS ? JUST_BEFORE : BEFORE;
  return gap <= 1 ? RECORD : gap < NEAR_CHARS ? JUST_AFTER : AFTER;
}

function relationOf(a: Found, b: Found): number {
  if (a.document !== b.document || a.entry < 0) return APART;
  if (a.record === b.record) return a.start >= 0 && b.start >= 0 ? relationInText(a, b) : RECORD;
  return a.outer === b.record || b.outer === a.record ? NESTED : DOCUMENT;
}

/** The closest relation between two choices, and the pair of recipes that gives it. */
export function linkOf(earlier: Choice, choice: Choice): { relation: number; recipes: number } {
  let relation = APART + 1;
  let recipes = 0;
  for (const a of earlier.sightings) {
    for (const b of choice.sightings) {
      const closeness = relationOf(a.found, b.found);
      if (closeness >= relation) continue;
      relation = closeness;
      recipes = mix(a.recipe.hash, b.recipe.hash);
    }
  }
  return { relation: earlier.id === choice.id ? SAME : relation, recipes };
}

/** Texts that open alike, such as the two ends of a range of dates: 1 if the second is no greater, 2 if it is. */
function orderOf({ value: a }: Choice, { value: b }: Choice): number {
  return typeof a === 'string' && typeof b === 'string' && b.startsWith(a.slice(0, ALIKE_CHARS)) ? 1 + +(b > a) : 0;
}

/** Whether the call so far agrees with one of this tool's, the last call, or another tool's, and this choice too. */
function repeatFeatures(chosen: readonly Choice[], choice: Choice): number[] {
  const calls = chosen.reduce((shared, earlier) => shared & earlier.calls, -1);
  const ownCalls = chosen.reduce((shared, earlier) => shared & earlier.ownCalls, -1);
  return [
    keyOf(56, chosen.length, +(ownCalls !== 0), +((ownCalls & choice.ownCalls) !== 0), +(choice.ownCalls !== 0)),
    keyOf(57, chosen.length, calls & 1, choice.calls & 1, ownCalls & 1),
    keyOf(58, chosen.length, +(calls !== ownCalls), +((calls & ~ownCalls & choice.calls) !== 0)),
  ];
}

/** The features that a choice gets from the arguments chosen before it, of which there is at least one. */
export function linkFeatures(chosen: readonly Choice[], choice: Choice): number[] {
  const features = repeatFeatures(chosen, choice);
  chosen.forEach((earlier, position) => {
    const { relation, recipes } = linkOf(earlier, choice);
    features.push(
      keyOf(52, position, relation),
      keyOf(53, position, relation, recipes),
      keyOf(54, position, orderOf(earlier, choice)),
    );
  });
  return features;
}

/** Before anything is learned, values of one record belong together, and two arguments differ. */
export function linkOffset(chosen: readonly Choice[], choice: Choice): number {
  const relation = chosen.length > 0 ? linkOf(chosen.at(-1)!, choice).relation : APART;
  const isListed = choice.sightings[0]!.found.length > 1;
  return relation === SAME
    ? -1
    : relation === RECORD && isListed
      ? Math.log(choice.traits.listLength) + choice.traits.place - 1
      : 0;
}
