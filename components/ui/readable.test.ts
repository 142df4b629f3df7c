import { expect, it } from 'vitest';
import { readable } from './readable';

it.each([
  ['JSON in a string', String.raw`{"city": "\u4e0a\u6d77"}`, '{"city":"上海"}'],
  ['JSON in a field', { text: String.raw`["\u4e0a"]` }, String.raw`{"text":"[\"上\"]"}`],
  ['JSON that was cut short', String.raw`{"a": "\u0022\ud83d\ude00\u4e0a\u6d`, String.raw`{"a": "\u0022😀上\u6d`],
  [
    'an id too long for a double',
    String.raw`[12345678901234567891, "\u4e0a", "C:\\u4e0a"]`,
    String.raw`[12345678901234567891, "上", "C:\\u4e0a"]`,
  ],
  ['prose', String.raw`Write \u4e0a for it`, String.raw`Write \u4e0a for it`],
])('shows %s as real text, and changes nothing else', (_name, value, shown) => {
  expect(readable(value, 0)).toBe(shown);
});
