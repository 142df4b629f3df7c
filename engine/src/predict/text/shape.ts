import type { Json } from '../../json';

/** A value's outline, such as `A-9` with its length: ids of one kind share it. */
export function shapeOf(value: Json): number {
  if (typeof value !== 'string') return Array.isArray(value) ? -2 : -1;
  let shape = 0;
  let previous = 0;
  let digits = 0;
  for (let i = 0; i < value.length && i < 40; i++) {
    const code = value.charCodeAt(i);
    const isDigit = code >= 48 && code <= 57;
    const group = isDigit || (code >= 65 && code <= 90) ? 1 : (code >= 97 && code <= 122) || code > 127 ? 2 : code;
    if (group !== previous) shape = (Math.imul(shape, 31) + group) & 0xffffff;
    if (group === 1) digits++;
    previous = group;
  }
  return shape * 16 + Math.min(digits, 15);
}
