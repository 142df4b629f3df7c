import { isRecord } from '@forerun/engine/events';

export type Fields = Record<string, unknown>;

/** Logs often hold JSON inside a string. Anything else is returned as it came. */
export function unquoted(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{"]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

export function fieldsOf(value: unknown): Fields {
  const inner = unquoted(value);
  return isRecord(inner) ? inner : {};
}

export function listOf(value: unknown): unknown[] {
  const inner = unquoted(value);
  return Array.isArray(inner) ? inner : [];
}

/** The first of `values` that can serve as a name or an id. */
export function nameOf(...values: unknown[]): string | undefined {
  const found = values.find((value) => (typeof value === 'string' && value !== '') || typeof value === 'number');
  return found === undefined ? undefined : `${found as string | number}`.replaceAll('\0', '').slice(0, 256);
}

export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : value === undefined || value === null ? undefined : JSON.stringify(value);

const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;

/** Epoch milliseconds from ISO 8601 (UTC where it has no zone), `[seconds, nanoseconds]`, or a count since 1970. */
export function timeOf(value: unknown): number | undefined {
  if (Array.isArray(value)) return value.length === 2 ? timeOf(Number(value[0]) + Number(value[1]) / 1e9) : undefined;
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const iso = ISO_TIME.exec(String(value).trim());
  if (iso) return Date.parse(`${iso[1]} ${iso[2]}${iso[3] ?? 'Z'}`) || undefined;
  const count = Number(value);
  if (!(count > 0 && count < 1e20)) return undefined;
  // Since 1973, seconds, milliseconds, microseconds and nanoseconds each have their own range.
  return count < 1e11 ? count * 1e3 : count < 1e14 ? count : count < 1e17 ? count / 1e3 : count / 1e6;
}

/** Gathers `prefix.0.a.b` keys into a list of nested objects. */
export function unflattened(attributes: Fields, prefix: string): Fields[] {
  const root = Object.create(null) as Fields;
  for (const key of Object.keys(attributes)) {
    if (!key.startsWith(prefix) || key[prefix.length] !== '.') continue;
    const path = key.slice(prefix.length + 1).split('.', 8);
    const leaf = path.pop()!;
    let node = root;
    for (const part of path) node = isRecord(node[part]) ? node[part] : (node[part] = Object.create(null) as Fields);
    node[leaf] = attributes[key];
  }
  return itemsOf(root);
}

/** The objects in a list, or in an object with numbered keys. */
export const itemsOf = (value: unknown): Fields[] =>
  (isRecord(value) ? Object.values(value) : listOf(value)).map(unquoted).filter(isRecord);
