import type { Json } from '../../json';

/** Hashes keep to 30 bits, which V8 stores without boxing. A collision can only spoil a guess. */
const MASK = 0x3fffffff;

export function mix(a: number, b: number): number {
  const h = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b + 1, 0x297a2d39);
  return (Math.imul(h ^ (h >>> 13), 0x85ebca6b) >>> 2) & MASK;
}

/** One hash for a combination of small numbers or other hashes. */
export function keyOf(a: number, b: number, c = 0, d = 0, e = 0, f = 0): number {
  return mix(mix(mix(a, b), mix(c, d)), mix(e, f));
}

export function hashText(text: string): number {
  let h = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193);
  return mix(h, text.length);
}

/** Equal for equal JSON, whatever the order of its keys. */
export function hashJson(value: Json): number {
  if (typeof value === 'string') return hashText(value);
  if (value === null || typeof value !== 'object') return mix(1, hashText(String(value)));
  if (Array.isArray(value)) return value.reduce<number>((h, item) => mix(h, hashJson(item)), 2);
  return Object.entries(value).reduce((h, [name, item]) => withField(h, hashText(name), hashJson(item)), NO_FIELDS);
}

export const NO_FIELDS = 3;

export const withField = (fields: number, name: number, value: number): number => (fields + mix(name, value)) & MASK;
