import { emptyTally } from '@forerun/engine/events';
import { expect, test } from 'vitest';
import { addArm, gainOf } from './gain';

let state = 11;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;

/** Sessions of varied length and pace, truly 1.25 times faster with speculation. */
function experiment(controls: number, others: number) {
  const sums = {};
  for (let n = 0; n < controls + others; n++) {
    const calls = 1 + Math.floor(random() * 12);
    const ms = (calls * (2000 + 4000 * random())) / (n < controls ? 1 : 1.25);
    addArm(sums, n < controls, { ...emptyTally(), calls, waitedMs: ms / 3, modelWaitedMs: (2 * ms) / 3 });
  }
  return gainOf(sums);
}

test('the 95% interval holds the true gain about 95 times in 100', () => {
  const intervals = Array.from({ length: 1000 }, () => experiment(50, 150).interval!);
  const share = intervals.filter(({ low, high }) => low <= 1.25 && high >= 1.25).length / intervals.length;
  expect(share).toBeGreaterThan(0.92);
  expect(share).toBeLessThan(0.97);
});

test('too few control sessions give no interval, and none give no figure', () => {
  expect(experiment(5, 500)).toMatchObject({ speedUp: expect.any(Number), interval: null });
  expect(experiment(0, 500)).toMatchObject({ speedUp: null, interval: null });
});
