import { hashText, mix } from '../text/hash';
import { spansIn, type Span } from '../text/spans';
import { wordsOf } from '../text/words';
import { origins, type Found, type Interest } from './found';

const LONGEST_TEXT = 6000;
const CONTEXT_CHARS = 28;

/** A long text's start and end, where a request usually stands. */
export const shortened = (text: string): string =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT / 2)}\n${text.slice(-LONGEST_TEXT / 2)}` : text;

function cuesInText({ origin, text, start, end }: Found): number[] {
  const [before, after] = [text.charCodeAt(start - 1) || 0, text.charCodeAt(end) || 0];
  if (origin.endsWith('unspaced')) {
    const value = text.slice(start, end);
    const around = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
    const edges = [value.slice(0, 1), value.slice(-1), value.slice(-2)];
    return [before, after, value.length, ...[...around, ...edges].map(hashText)].map((cue, i) => mix(20 + i, cue));
  }
  const left = wordsOf(text.slice(Math.max(0, start - CONTEXT_CHARS), start));
  const right = wordsOf(text.slice(end, end + CONTEXT_CHARS / 2));
  const opensSentence = start < 2 || '.!?\n'.includes(text[start - 2] ?? '');
  return [
    mix(1, left.at(-1) ?? 0),
    mix(2, left.at(-2) ?? 0),
    mix(2, left.at(-3) ?? 0),
    mix(3, right[0] ?? 0),
    mix(4, after),
    mix(5, opensSentence ? 0 : before),
    mix(
      6,
      +/^ [A-Z]/.test(text.slice(end, end + 2)) + 2 * +/[A-Z][a-z]+ $/.test(text.slice(Math.max(0, start - 16), start)),
    ),
  ];
}

/** Most spans are never scored, so their cues are read on demand. */
export const cuesOfFound = (found: Found): readonly number[] => (found.cues ??= cuesInText(found));

/** The wanted spans of a text. `whole` stands for the text itself. */
export function harvestText(whole: Found, original: string, interest: Interest): Found[] {
  const kinds = interest.spanKinds(whole.origin, original);
  if (!kinds) return [];
  const text = shortened(original);
  const spans = spansIn(text, kinds);
  const lists = new Map<string, { origin: string; length: number; taken: number }>();
  for (const { kind } of spans) {
    const list = lists.getOrInsertComputed(kind, () => ({
      origin: origins.part(whole.origin, kind),
      length: 0,
      taken: 0,
    }));
    list.length++;
  }
  const isListed = whole.length > 1;
  const isClear = ({ end }: Span) => !text.startsWith('redacted]', end - 8) && !text.startsWith('[redacted]', end);
  return spans.filter(isClear).map((span) => {
    const list = lists.get(span.kind)!;
    const [index, length] = isListed ? [whole.index, whole.length] : [list.taken++, list.length];
    const { value, start, end } = span;
    return { ...whole, value, origin: list.origin, index, length, cues: undefined, text, start, end };
  });
}
