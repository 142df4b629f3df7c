import type { Json } from '../../json';
import { hashText } from '../text/hash';
import { SPAN_KINDS, type SpanKind } from '../text/spans';

/** A value seen in a session, which may become an argument. */
export interface Found {
  value: Json;
  /** Where such values are found, in any session. */
  origin: string;
  /** The number of the history entry that held it, and of the message, arguments or result within the session. */
  entry: number;
  document: number;
  /** The tool that was given it or that returned it, if any. */
  tool: string;
  /** Within the document: its record, the record around that, its list, and its position there. */
  record: number;
  outer: number;
  list: number;
  index: number;
  length: number;
  /** The words of each short text that describes it, such as the other fields of its record. */
  labels: readonly (readonly number[])[];
  /** Hashed hints at its role: the states in its record or, once asked for, the words around it in its text. */
  cues: readonly number[] | undefined;
  /** Its hash and its words, once asked for. */
  id: number;
  words: readonly number[] | undefined;
  /** The text that it was cut from, and where it starts and ends there, or -1. */
  text: string;
  start: number;
  end: number;
}

/** Which of an entry's values are worth keeping. */
export interface Interest {
  /** Whether the values will be scored, and so need their labels and cues. */
  needsCues: boolean;
  hasOrigin(origin: string): boolean;
  /** Whether some tool has an argument of this name. */
  hasName(name: string): boolean;
  spanKinds(origin: string, text: string): ReadonlySet<SpanKind> | undefined;
}

/** An origin is its parts, joined by tabs: where, which tool, which path, and what is taken from there. */
export const origins = {
  user: 'user\t\t',
  assistant: 'assistant\t\t',
  literal: 'literal\t\t',
  /** An item of any result that is a plain list, or a key of one that is a map. */
  item: 'item\t\t',
  /** A list given to any tool. */
  list: 'list\t\t',
  result: (tool: string, path: string) => `result\t${tool}\t${path}`,
  rule: (tool: string, path: string) => `rule\t${tool}\t${path}`,
  argument: (tool: string, name: string) => `argument\t${tool}\t${name}`,
  /** Any field or earlier argument of this name, however it is cased. */
  named: (name: string) => `named\t\t${name.replace(/[_-]/g, '').toLowerCase()}`,
  part: (origin: string, part: SpanKind | 'all' | 'matching') => `${origin}\t${part}`,
};

/** The hash of an origin's first part, such as `user` or `result`. */
export const placeOf = (origin: string): number => hashText(origin.slice(0, origin.indexOf('\t')));

export const isRule = (origin: string): boolean => origin.startsWith('rule');

/** The origin of the text that a span was cut from, and the span's kind. */
export function spanOrigin(origin: string): { text: string; kind: SpanKind } | undefined {
  const parts = origin.split('\t');
  const kind = parts[3] ?? '';
  return Object.hasOwn(SPAN_KINDS, kind) ? { text: parts.slice(0, 3).join('\t'), kind: kind as SpanKind } : undefined;
}

/** Whether an origin's values are spans that stand out from the words around them, such as ids, dates and quotations. */
export const isMarkedSpan = (origin: string): boolean =>
  /\t.*\t.*\t(?:email|link|number|code|acronym|date|day|quote)$/.test(origin);

export function describeOrigin(origin: string): string {
  const [where, tool, path = '', part] = origin.split('\t');
  const field = path.endsWith('~') ? `the keys of ${path.slice(0, -4)}` : path;
  const places: Record<string, string> = {
    user: "the user's words",
    assistant: "the model's words",
    literal: 'a value often used here',
    result: `${field} in the result of ${tool}`,
    rule: `${path} in the result of ${tool}`,
    argument: `the argument ${path} of ${tool}`,
    named: 'an earlier field of the same name',
    item: 'the items of an earlier result',
    list: 'the list given to an earlier call',
  };
  const place = places[where ?? ''] ?? origin;
  if (part === 'all') return `all of ${place}`;
  if (part === 'matching') return `those of ${place} that fit the user's words`;
  return part ? `${SPAN_KINDS[part as SpanKind]} in ${place}` : place;
}

/** A redacted value is never learned or guessed. */
export function isRedacted(value: Json): boolean {
  if (typeof value === 'string') return value.includes('[redacted]');
  return typeof value === 'object' && value !== null && JSON.stringify(value).includes('[redacted]');
}

export const NOTHING: readonly never[] = [];

/** A value that stands alone: in no list and no text. */
export const loneValue = (value: Json, origin: string, entry: number, document: number, tool = ''): Found => ({
  value,
  origin,
  entry,
  document,
  tool,
  record: 0,
  outer: 0,
  list: 0,
  index: 0,
  length: 1,
  labels: NOTHING,
  cues: NOTHING,
  id: 0,
  words: undefined,
  text: '',
  start: -1,
  end: -1,
});
