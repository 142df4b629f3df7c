import { expect, it } from 'vitest';
import { fitForest, FOLDS } from './boosting';
import { randomFrom, sigmoid } from './math';
import { Rows } from './rows';

function fitted(chanceOf: (bins: Uint8Array) => number) {
  const random = randomFrom(3);
  const rows = Array.from({ length: 6000 }, (_, i) => {
    const bins = Uint8Array.from({ length: 10 }, (_, feature) => Math.floor(random() * (feature < 2 ? 2 : 1)));
    return { bins, margin: 0, label: random() < chanceOf(bins), weight: 1, fold: i % FOLDS };
  });
  const fitting = fitForest(new Rows().with(rows, rows.length), 0);
  let state = fitting.next();
  while (!state.done) state = fitting.next();
  const { forest } = state.value;
  return (...bins: number[]) => sigmoid(forest.corrected(0, Uint8Array.from(bins)));
}

it('learns the chance that each value of a feature gives', () => {
  const chance = fitted(([a]) => (a ? 0.8 : 0.3));
  expect(chance(1, 0)).toBeCloseTo(0.8, 1);
  expect(chance(0, 1)).toBeCloseTo(0.3, 1);
});

it('leaves a prior alone that the features cannot improve', () => {
  expect(fitted(() => 0.5)(1, 1)).toBeCloseTo(0.5, 1);
});
