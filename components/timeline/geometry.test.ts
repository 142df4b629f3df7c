import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { barsOf, boxOf, extentOf, pan, shareOf, ticksOf, zoom } from './geometry';

it('zooms around the anchor', () => {
  expect(zoom({ from: 0, to: 1000 }, 2, 0.25, 1000)).toEqual({ from: 125, to: 625 });
  expect(shareOf(250, { from: 125, to: 625 })).toBe(0.25);
});

it('keeps the view within the session, whatever is done to it', () => {
  const move = fc.record({ factor: fc.integer({ min: -30, max: 30 }), share: fc.integer({ min: -20, max: 20 }) });
  fc.assert(
    fc.property(fc.array(move), (moves) => {
      let view = { from: 0, to: 5000 };
      for (const { factor, share } of moves) view = pan(zoom(view, 2 ** factor, 0.3, 5000), share / 10, 5000);
      return view.from >= 0 && view.to <= 5000.001 && view.to > view.from && ticksOf(view).length <= 10;
    }),
    { seed: 1 },
  );
});

it('cuts a bar off at the edges of the view', () => {
  expect(boxOf(0, 150, { from: 100, to: 200 })).toEqual({ left: 0, width: 0.5 });
  expect(boxOf(175, 900, { from: 100, to: 200 })).toEqual({ left: 0.75, width: 0.25 });
});

it('puts ticks on round times', () => {
  expect(ticksOf({ from: 1300, to: 5200 })).toEqual([1500, 2000, 2500, 3000, 3500, 4000, 4500, 5000]);
});

it('counts in minutes on a long session', () => {
  expect(ticksOf({ from: 0, to: 2_000_000 }, 5)).toEqual([0, 600_000, 1_200_000, 1_800_000]);
});

it('holds the axis still while a live run fits on it', () => {
  expect([0, 500, 9000, 10_500, 12_000].map((now) => extentOf(now, true))).toEqual([
    10_000, 10_000, 10_000, 12_500, 12_500,
  ]);
});

it('draws 10,000 spans as a few hundred bars that account for all, and apart again when zoomed in', () => {
  const row = Array.from({ length: 10_000 }, (_, index) => ({
    id: String(index),
    start: index * 10,
    end: index * 10 + 8,
  }));
  const bars = barsOf(row, { from: 0, to: 100_000 }, 0);
  expect(bars.length).toBeLessThan(300);
  expect(bars.reduce((sum, { count }) => sum + count, 0)).toBe(10_000);
  expect(barsOf(row, { from: 500, to: 529 }, 0).map(({ span, count }) => [span.id, count])).toEqual([
    ['50', 1],
    ['51', 1],
    ['52', 1],
  ]);
});
