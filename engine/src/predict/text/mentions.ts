import type { Json } from '../../json';
import { datesIn } from './dates';
import { hashText } from './hash';
import { wordsOf, type WordSet } from './words';

const LONGEST_COMPARED = 300;
const MOST_NUMBERS = 6;
const ISO_DATE = /^\d{4}-(\d\d-\d\d)/;

/** What a result is read against: the user's words so far, and the numbers in their last message. */
export interface Said {
  words: WordSet;
  numbers: readonly number[];
}

/** The words of a message, with one more for each date, however it is written. */
export const wordsSaid = (text: string): number[] =>
  wordsOf(text).concat(datesIn(text).map(({ monthAndDay }) => hashText(monthAndDay)));

export const numbersSaid = (text: string): number[] =>
  (text.match(/\b\d+(?:\.\d+)?\b/g) ?? []).slice(0, MOST_NUMBERS).map(Number);

/** The words that a message holds if it mentions this value. */
export function wordsOfValue(value: Json): number[] {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  const day = text.charAt(4) === '-' ? ISO_DATE.exec(text)?.[1] : undefined;
  return day ? [hashText(day)] : wordsOf(text.slice(0, LONGEST_COMPARED));
}
