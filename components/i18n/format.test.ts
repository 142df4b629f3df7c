import { expect, it } from 'vitest';
import { createFormat } from './format';

const format = createFormat('en', 'UTC');

it('writes a duration in the unit that suits it', () => {
  const durations = [0, -0, 0.44, 842.3, 999.7, 1150, -1150, 24_140, 840_000, 9_000_000];
  expect(durations.map(format.duration)).toEqual([
    '0 ms',
    '0 ms',
    '0.4 ms',
    '842 ms',
    '1 s',
    '1.15 s',
    '-1.15 s',
    '24.1 s',
    '14 min',
    '2.5 h',
  ]);
});

it('writes a late offset like a stopwatch', () => {
  expect([1150, 65_200, 119_990, 6_708_300].map(format.offset)).toEqual(['1.15 s', '1:05.2', '2:00', '111:48.3']);
});

it('shows a dash, never a zero, where there is no figure', () => {
  expect([null, undefined, NaN, Infinity, 0].map(format.percent)).toEqual(['–', '–', '–', '–', '0%']);
});

it('writes times in the chosen zone and language', () => {
  const at = Date.UTC(2027, 0, 2, 18, 5);
  expect(format.dayAndTime(at)).toBe('Jan 2, 18:05');
  expect(createFormat('zh', 'Asia/Shanghai').dayAndTime(at)).toBe('1月3日 02:05');
});
