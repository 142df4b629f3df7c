import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { teaches } from '../predict/learn/span';
import { step } from '../predict/testing/library';
import { Instalments } from './instalments';

function cut(sizes: number[], mostCalls?: number) {
  const instalments = new Instalments(mostCalls);
  const cuts = sizes.map((size, n) => instalments.add(step('read', { n }, 'x'.repeat(size))));
  return [...cuts, instalments.last()].filter((each) => each !== undefined);
}

it('teaches each entry once, in order, and the end only where the session ends', () => {
  const sizes = fc.array(fc.constantFrom(1, 1, 1, 30_000, 400_000), { minLength: 1, maxLength: 120, size: 'max' });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 60 }), (sizes, mostCalls) => {
      const taught = cut(sizes, mostCalls).flatMap((instalment) =>
        [...instalment.history.map((entry) => entry.calls[0].args.n), 'end'].filter((_, position) =>
          teaches({ owner: '', ...instalment }, position),
        ),
      );
      expect(taught).toEqual([...sizes.keys(), 'end']);
    }),
    { seed: 1, numRuns: 60 },
  );
});

it('repeats 200 small entries in the next instalment, and fewer large ones', () => {
  const overlapWith = (size: number) => cut(Array(250).fill(size))[1].overlap;
  expect([1, 10_000, 120_000].map(overlapWith)).toEqual([200, 24, 5]);
});
