import { datesIn } from './dates';

/** A stretch of text that could be an argument. */
export interface Span {
  kind: SpanKind;
  value: string;
  start: number;
  end: number;
}

/** Each kind of span, as an explanation words it. */
export const SPAN_KINDS = {
  email: 'an email address',
  link: 'an address or path',
  number: 'a number',
  code: 'an identifier',
  acronym: 'an abbreviation',
  name: 'a capitalised word',
  word: 'a word',
  title: 'a run of capitalised words',
  phrase: 'a few words',
  quote: 'a quotation',
  date: 'a date',
  day: 'a day of the year',
  unspaced: 'a run of characters',
} as const;

export type SpanKind = keyof typeof SPAN_KINDS;

export const ALL_SPAN_KINDS: ReadonlySet<SpanKind> = new Set(Object.keys(SPAN_KINDS) as SpanKind[]);

const LETTER = 'A-Za-z0-9\\u00c0-\\u024f\\u0370-\\u052f';
const TOKEN = new RegExp(`[#/~]?[${LETTER}](?:[${LETTER}_.@:/+=?&%~-]{0,200}[${LETTER}])?`, 'g');
/** The same, less the plain lower-case words that most of a text is. */
const MARKED_TOKEN = new RegExp(`(?!(?<=[a-z])[a-z]|[a-z]+(?:[ ,]|$))${TOKEN.source}`, 'g');
const QUOTE =
  /(?<![A-Za-z0-9])(?:'([^'\n]{1,120})'|"([^"\n]{1,120})"|`([^`\n]{1,120})`)|[“‘「《]([^”’」》\n]{1,120})[”’」》]/g;
const UNSPACED_RUN = /[\u0e00-\u109f\u3040-\u9fff]{2,}/g;
const LONGEST_PHRASE_WORDS = 4;
const LONGEST_UNSPACED = 16;
const MOST_UNSPACED_SPANS = 600;

function kindOf(token: string): SpanKind {
  if (/^[a-z]+$/.test(token)) return 'word';
  if (token.includes('@')) return 'email';
  if (/^\d+(?:\.\d+)?$/.test(token)) return 'number';
  if (/\/|\.[A-Za-z]{2}/.test(token)) return 'link';
  if (/[\d_#]/.test(token)) return 'code';
  if (token.length > 1 && token === token.toUpperCase()) return 'acronym';
  return /^\p{Lu}/u.test(token) ? 'name' : 'word';
}

const spanAt = (kind: SpanKind, value: string, start: number): Span => ({
  kind,
  value,
  start,
  end: start + value.length,
});

const isCapitalised = (token?: Span) => token?.kind === 'name' || token?.kind === 'acronym';

/** Runs of neighbouring tokens, with one space between each. */
function runsOf(text: string, tokens: Span[], kind: 'title' | 'phrase'): Span[] {
  const runs: Span[] = [];
  const runsOn = (at: number) =>
    isCapitalised(tokens[at]) && isCapitalised(tokens[at + 1]) && tokens[at + 1]!.start === tokens[at]!.end + 1;
  tokens.forEach((first, from) => {
    if (kind === 'title' && !isCapitalised(first)) return;
    // A name of one word is a title too, so that what it teaches carries over to longer names.
    if (kind === 'title' && !runsOn(from - 1) && !runsOn(from)) runs.push({ ...first, kind });
    for (let to = from + 1; to < from + LONGEST_PHRASE_WORDS; to++) {
      const last = tokens[to];
      if (!last || text.slice(tokens[to - 1]!.end, last.start) !== ' ') return;
      if (kind === 'title' && !isCapitalised(last)) return;
      runs.push(spanAt(kind, text.slice(first.start, last.end), first.start));
    }
  });
  return runs;
}

/** Nothing marks where a name ends in such text, so every cut is offered, and its neighbours decide. */
function unspacedCuts(text: string): Span[] {
  const cuts: Span[] = [];
  for (const { 0: run, index } of text.matchAll(UNSPACED_RUN)) {
    for (let from = 0; from < run.length && cuts.length < MOST_UNSPACED_SPANS; from++) {
      const furthest = Math.min(run.length, from + LONGEST_UNSPACED);
      for (let to = from + 2; to <= furthest; to++) cuts.push(spanAt('unspaced', run.slice(from, to), index + from));
    }
  }
  return cuts;
}

function dateSpans(text: string): Span[] {
  return datesIn(text).flatMap(({ start, end, year, monthAndDay }): Span[] => [
    { kind: 'day', value: monthAndDay, start, end },
    ...(year ? [{ kind: 'date' as const, value: `${year}-${monthAndDay}`, start, end }] : []),
  ]);
}

const quotesIn = (text: string) =>
  [...text.matchAll(QUOTE)].map((match) => spanAt('quote', match[0].slice(1, -1), match.index + 1));

/** The spans of the wanted kinds. Those of one kind come in the order of the text. */
export function spansIn(text: string, wanted: ReadonlySet<SpanKind>): Span[] {
  const tokens: Span[] = [];
  const needsAll = wanted.has('title') || wanted.has('phrase');
  const pattern = needsAll || wanted.has('word') ? TOKEN : MARKED_TOKEN;
  for (let match; (match = pattern.exec(text));) tokens.push(spanAt(kindOf(match[0]), match[0], match.index));
  return tokens
    .concat(
      wanted.has('title') ? runsOf(text, tokens, 'title') : [],
      wanted.has('phrase') ? runsOf(text, tokens, 'phrase') : [],
      wanted.has('quote') ? quotesIn(text) : [],
      wanted.has('date') || wanted.has('day') ? dateSpans(text) : [],
      wanted.has('unspaced') ? unspacedCuts(text) : [],
    )
    .filter((span) => wanted.has(span.kind));
}
