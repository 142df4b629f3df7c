import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { Json } from './json';

const MAX_DEPTH = 64;
const MAX_VALUES = 100_000;

/** Larger integers collide once parsed, and JSON writes -0 as 0. */
const isExactNumber = (value: number) =>
  Number.isFinite(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER && !Object.is(value, -0);

function ownValues(value: object): unknown[] | undefined {
  const prototype: unknown = Object.getPrototypeOf(value);
  const values = Object.values(value);
  const keyCount = Reflect.ownKeys(value).length;
  // Counting keys finds symbols, hidden properties, holes, and names on an array.
  if (prototype === Array.prototype) {
    const list = value as unknown[];
    return keyCount === list.length + 1 && values.length === list.length ? [...list] : undefined;
  }
  return (prototype === Object.prototype || prototype === null) && keyCount === values.length ? values : undefined;
}

/** Whether JSON carries `root` with nothing lost. */
export function isExactJson(root: unknown): root is Json {
  let budget = MAX_VALUES;
  const check = (value: unknown, depth: number): boolean => {
    if (budget-- === 0 || depth > MAX_DEPTH) return false;
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return true;
    if (typeof value === 'number') return isExactNumber(value);
    return typeof value === 'object' && (ownValues(value)?.every((inner) => check(inner, depth + 1)) ?? false);
  };
  return check(root, 0);
}

/** RFC 8785 has no form for half a surrogate pair, as a cut-off emoji leaves. Plain JSON escapes it. */
function textOf(value: Json): string {
  try {
    return canonicalize(value)!;
  } catch {
    return JSON.stringify(value);
  }
}

/** SHA-256 of the RFC 8785 form, or undefined for a value that JSON cannot carry exactly. */
export function digestOf(value: unknown): string | undefined {
  return isExactJson(value) ? hash('sha256', textOf(value)) : undefined;
}

/** Two calls are the same call only if they have the same fingerprint. A call with none matches nothing. */
export const fingerprint = (tool: string, args: unknown): string | undefined => digestOf([tool, args]);
