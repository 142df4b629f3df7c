import { isDeepStrictEqual } from 'node:util';
import { isRecord, type Json, type PolicyInput } from '@forerun/engine';

/** `['threshold']`, `['redaction', 'keys']` or `['tools', NAME, 'maxAgeMs']`. */
export type Path = string[];

/** For a list, `before` holds the items removed and `after` those added. */
export interface Change {
  path: Path;
  before?: Json;
  after?: Json;
}

/** Null or undefined takes a setting back to its default. */
export type Edit = readonly [path: Path, value: unknown];

type Branch = Record<string, unknown>;

const child = (node: unknown, key: string) => (isRecord(node) && Object.hasOwn(node, key) ? node[key] : undefined);

export const valueAt = (document: PolicyInput, path: Path) => path.reduce<unknown>(child, document);

export const editsOf = (settings: object, under: Path = []): Edit[] =>
  Object.entries(settings).flatMap(([key, value]): Edit[] => {
    if (value === undefined) return [];
    return isRecord(value) ? editsOf(value, [...under, key]) : [[[...under, key], value]];
  });

function put(node: Branch, [key = '', ...rest]: Path, value: unknown): Branch {
  const present = child(node, key);
  const next = rest.length ? put(isRecord(present) ? present : {}, rest, value) : value;
  if (next == null || (typeof next === 'object' && !Object.keys(next).length)) delete node[key];
  // Not an assignment: a tool may be named `__proto__`.
  else Object.defineProperty(node, key, { value: next, enumerable: true, writable: true, configurable: true });
  return node;
}

export const edited = (document: PolicyInput, edits: Edit[]): PolicyInput =>
  edits.reduce<Branch>((node, [path, value]) => put(node, path, value), structuredClone(document));

function without(items: unknown, others: unknown) {
  const known = new Set((Array.isArray(others) ? others : []).map((item) => JSON.stringify(item)));
  return Array.isArray(items) ? items.filter((item) => !known.has(JSON.stringify(item))) : items;
}

export function changesBetween(before: unknown, after: unknown, path: Path = []): Change[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (!isRecord(before) && !isRecord(after)) {
    return [{ path, before: without(before, after) as Json, after: without(after, before) as Json }];
  }
  const keys = new Set([before, after].flatMap((node) => (isRecord(node) ? Object.keys(node) : [])));
  return [...keys].flatMap((key) => changesBetween(child(before, key), child(after, key), [...path, key]));
}
