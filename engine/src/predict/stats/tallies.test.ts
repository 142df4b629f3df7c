import { expect, it } from 'vitest';
import { mix } from '../text/hash';
import { Tallies } from './tallies';

const countsOf = (tallies: Tallies, key: number) => [
  tallies.hits(tallies.slotOf(key)),
  tallies.trials(tallies.slotOf(key)),
];

it('keeps each key apart as it grows, and once loaded', () => {
  const tallies = new Tallies();
  // These keys all want the same slot.
  const keys = Array.from({ length: 500 }, (_, i) => i << 20);
  for (const round of [1, 2]) keys.forEach((key, i) => tallies.add(key, i, round));
  for (const table of [tallies, Tallies.load(tallies.save())]) {
    expect(keys.map((key) => countsOf(table, key))).toEqual(keys.map((_, i) => [2 * i, 3]));
    expect(countsOf(table, 7)).toEqual([0, 0]);
  }
});

it('drops only the rarest contexts past its limit', () => {
  const [tallies, newer] = [new Tallies(), new Tallies()];
  for (let i = 0; i < 60_000; i++) newer.add(mix(i, 0), 1, i % 10 ? 1 : 9);
  tallies.absorb(newer);
  const kept: number[] = [];
  tallies.forEach((_key, _hits, trials) => kept.push(trials));
  expect(kept).toHaveLength(32_000);
  expect(kept.filter((trials) => trials >= 9)).toHaveLength(6000);
});
