import { mix } from './hash';

const STEM_LETTERS = 6;
const SHORTEST_STEM = 3;
const ENDINGS = ['ing', 'ed', 'es', 's', 'e'];
const LAST_LETTERS = new Set(ENDINGS.map((ending) => ending.charCodeAt(ending.length - 1)));

/** Scripts written without spaces: Thai to Myanmar, kana and Han. */
const isUnspaced = (code: number) => (code >= 0x3040 && code <= 0x9fff) || (code >= 0x0e00 && code <= 0x109f);
const isDigit = (code: number) => code >= 48 && code <= 57;
const isLetter = (code: number) =>
  (code >= 97 && code <= 122) || (code >= 0xc0 && code < 0x2000) || (code >= 0xac00 && code <= 0xd7af);

function endingLength(text: string, start: number, end: number): number {
  if (end - start <= SHORTEST_STEM || !LAST_LETTERS.has(text.charCodeAt(end - 1))) return 0;
  for (const ending of ENDINGS) {
    if (end - ending.length >= start + SHORTEST_STEM && text.endsWith(ending, end)) return ending.length;
  }
  return 0;
}

/** A word is cut to a crude stem, so that plurals and tenses meet. One with a digit is an id, and is kept whole. */
function stemOf(text: string, start: number, end: number, hasDigit: boolean): number {
  const stop = hasDigit ? end : Math.min(end - endingLength(text, start, end), start + STEM_LETTERS);
  let h = 7;
  for (let i = start; i < stop; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193);
  return mix(h, 0);
}

/** Words are gathered here, so that each answer is one array with no spare room: sessions keep many of them. */
const SCRATCH: number[] = [];

/** The hashed words of a text, in order. Text without spaces gives each pair of characters. */
export function wordsOf(original: string): number[] {
  const text = original.toLowerCase();
  let count = 0;
  let start = -1;
  let hasDigit = false;
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 0;
    const unspaced = isUnspaced(code);
    if (!unspaced && (isLetter(code) || isDigit(code))) {
      if (start < 0) start = i;
      hasDigit ||= isDigit(code);
      continue;
    }
    if (start >= 0) SCRATCH[count++] = stemOf(text, start, i, hasDigit);
    start = -1;
    hasDigit = false;
    if (unspaced && isUnspaced(text.charCodeAt(i + 1))) SCRATCH[count++] = mix(code, text.charCodeAt(i + 1));
  }
  return SCRATCH.slice(0, count);
}

const FILTER_BITS = 8192;
const BLANK = new Uint8Array(FILTER_BITS / 8);

/** An immutable set of words in one kilobyte: a Bloom filter. */
export class WordSet {
  static readonly empty = new WordSet(BLANK);

  private constructor(private readonly bits: Uint8Array) {}

  with(words: readonly number[]): WordSet {
    const bits = this.bits.slice();
    const set = (bit: number) => (bits[bit >>> 3]! |= 1 << (bit & 7));
    for (const word of words) {
      set(word % FILTER_BITS);
      set((word >>> 13) % FILTER_BITS);
    }
    return new WordSet(bits);
  }

  has(word: number): boolean {
    return this.isSet(word % FILTER_BITS) && this.isSet((word >>> 13) % FILTER_BITS);
  }

  /** The share of these words that are in the set. */
  share(words: readonly number[]): number {
    let found = 0;
    for (const word of words) if (this.has(word)) found++;
    return found && found / words.length;
  }

  private isSet(bit: number): boolean {
    return (this.bits[bit >>> 3]! & (1 << (bit & 7))) !== 0;
  }
}
