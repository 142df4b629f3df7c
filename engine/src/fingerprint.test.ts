import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fingerprint } from './fingerprint';

const of = (value: unknown) => fingerprint('tool', { value });

test('the order of keys makes no difference, at any depth', () => {
  expect(of({ a: 1, b: [{ c: 2, d: 3 }] })).toBe(of({ b: [{ d: 3, c: 2 }], a: 1 }));
});

test.each([
  [1, '1'],
  [
    [1, 2],
    [2, 1],
  ],
  [null, 'null'],
  [{}, []],
  ['\ud800', '\ufffd'],
  ['\ud800', '\\ud800'],
  [{ '\ud800': 1 }, { '\ud801': 1 }],
  [JSON.parse('{"__proto__": 1}'), {}],
])('%j and %j are different arguments', (one, other) => {
  expect(of(one)).toBeDefined();
  expect(of(one)).not.toBe(of(other));
});

const cyclic: unknown[] = [];
cyclic.push(cyclic, cyclic);

test.each([
  ['NaN', NaN],
  ['-0', -0],
  ['an integer above 2^53', 2 ** 53],
  ['a BigInt', 1n],
  ['undefined', undefined],
  ['a Date', new Date(0)],
  ['a Map', new Map([[1, 2]])],
  ['an instance', new URL('file:///')],
  ['a hole', new Array(1)],
  ['a symbol key', { [Symbol('s')]: 1 }],
  ['a cycle', cyclic],
])('%s matches nothing', (_, value) => {
  expect(of(value)).toBeUndefined();
});

test('equal fingerprints mean equal values', () => {
  const leaves = [0, -0, 1, '1', '', null, undefined, NaN, 2 ** 53, 2 ** 53 + 2].map((leaf) => fc.constant(leaf));
  const small = fc.anything({
    maxDepth: 1,
    maxKeys: 1,
    key: fc.constantFrom('a', 'b'),
    values: leaves,
    withMap: true,
    withDate: true,
  });
  fc.assert(
    fc.property(
      small,
      small,
      (one, other) => of(one) === undefined || (of(one) === of(other)) === isDeepStrictEqual(one, other),
    ),
    { seed: 1, numRuns: 5000 },
  );
});
