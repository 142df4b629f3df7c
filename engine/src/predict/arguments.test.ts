import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Json, JsonArgs } from '../json';
import type { HistoryEntry } from './index';
import { episodes, forecastAfter, LIBRARY, read, step, taught, user, visit } from './testing/library';

/** Learns that `use` follows with these arguments, and checks the guess for a case that it has not seen. */
async function expectLearned(before: (n: number) => HistoryEntry, argsOf: (n: number) => JsonArgs) {
  const tools = [read('look'), read('use', Object.keys(argsOf(0)))];
  const predictor = await taught(
    tools,
    episodes(24, (n) => [before(n), step('use', argsOf(n))]),
  );
  const [guess] = forecastAfter(predictor, [before(25)]).guesses;
  expect(guess?.args).toEqual(argsOf(25));
  expect(guess!.probability).toBeGreaterThan(0.75);
}

const id = (n: number) => `BK-${3000 + 7 * n}`;
const result = (of: (n: number) => Json) => (n: number) => step('look', {}, of(n));

describe('an argument is found in', () => {
  it.each<[string, (n: number) => Json]>([
    ['JSON', (n) => ({ shelf: { book: id(n), next: id(n + 50) } })],
    ['JSON inside a string', (n) => JSON.stringify({ body: JSON.stringify({ book: id(n) }) })],
    ['JSON that was cut short', (n) => `{"book": "${id(n)}", "notes": ["long", "and cu`],
    ['MCP content blocks', (n) => ({ content: [{ type: 'text', text: `{"book": "${id(n)}"}` }] })],
    ["Python's repr", (n) => `[Copy(book='${id(n)}', lent=False)]`],
    ['YAML', (n) => `copies:\n- book: ${id(n)}\n  lent: false\n- book: ${id(n + 50)}\n  lent: true`],
    ['a Markdown table', (n) => `# Copies\n\n| Book | Lent |\n| --- | --- |\n| ${id(n)} | no |`],
    ['prose', (n) => `Unlike ${id(n + 50)}, the book ${id(n)} is in.`],
    ['the keys of a map', (n) => ({ [id(n)]: { lent: false } })],
    ['a field named __proto__', (n) => `{"__proto__": {"book": "${id(n)}"}}`],
  ])('%s', (_, of) => expectLearned(result(of), (n) => ({ book: id(n) })));

  it('text with no spaces', () => {
    const name = (n: number) => `${'东南西北中'[n % 5]}${'山川湖海林云'[Math.floor(n / 5)]}${n % 2 ? '文化' : ''}书店`;
    return expectLearned(
      (n) => user(`请帮我查一下${name(n)}的营业时间`),
      (n) => ({ shop: name(n) }),
    );
  });
});

describe('a value is rewritten', () => {
  it('from a number to text', () =>
    expectLearned(
      result((n) => ({ copy: 5000 + n })),
      (n) => ({ key: `${5000 + n}` }),
    ));
  it('with a prefix', () =>
    expectLearned(
      result((n) => ({ book: id(n) })),
      (n) => ({ key: `urn:${id(n)}` }),
    ));
  it('to another format of date', () =>
    expectLearned(
      result((n) => ({ due: `2031-03-${String(1 + n).padStart(2, '0')}T09:00:00Z` })),
      (n) => ({ day: `03/${String(1 + n).padStart(2, '0')}/2031` }),
    ));
  it('from a date in words', () =>
    expectLearned(
      (n) => user(`What is due on March ${1 + n}?`),
      (n) => ({ day: `2031-03-${String(1 + n).padStart(2, '0')}` }),
    ));
});

describe('several values', () => {
  const copies = (n: number) =>
    [0, 1, 2].map((i) => ({ book: id(3 * n + i), branch: `B${n}${i}0`, weeks: 200 + ((n + i) % 3) }));

  it('make one list', () => expectLearned(result(copies), (n) => ({ books: copies(n).map(({ book }) => book) })));

  it('come from one record, here the one with the least wait', () =>
    expectLearned(result(copies), (n) => {
      const { book, branch } = copies(n).find(({ weeks }) => weeks === 200)!;
      return { book, branch };
    }));
});

it('takes any text and any result without failing', async () => {
  const predictor = await taught(LIBRARY, episodes(12, visit));
  const marks = fc.string({ unit: fc.constantFrom(...'{}[]()"\'\\:,=|-# \n1a中'), maxLength: 80 });
  const entry = fc.oneof(
    marks.map(user),
    fc.oneof(marks, fc.jsonValue()).map((value) => step('find_member', { card: value as Json }, value as Json)),
  );
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 5 }), (history) => {
      Array.from(predictor.learn([{ owner: 'anyone', history }]));
      const { guesses } = forecastAfter(predictor, history);
      expect(guesses.filter(({ probability }) => !(probability > 0 && probability <= 1))).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

describe('a list is narrowed', () => {
  const titles = (n: number) => [0, 1, 2, 3].map((i) => `Tale ${id(4 * n + i)}`);
  const kept = (n: number, i: number) => (n + i) % 3 > 0;

  it.each<[string, string, (isKept: boolean, i: number) => Json]>([
    [
      'by a word that the user said',
      'Which come in braille?',
      (isKept) => (isKept ? 'print or braille' : 'print only'),
    ],
    ['by a number that the user said', 'Which have under 300 pages?', (isKept, i) => (isKept ? 120 : 450) + i],
  ])('%s', async (_, request, about) => {
    const before = (n: number) => [
      user(request),
      step('look', {}, Object.fromEntries(titles(n).map((title, i) => [title, about(kept(n, i), i)]))),
    ];
    const argsOf = (n: number) => ({ titles: titles(n).filter((_, i) => kept(n, i)) });
    const lessons = episodes(24, (n) => [...before(n), step('use', argsOf(n))]);
    const predictor = await taught([read('look'), read('use', ['titles'])], lessons);
    expect(forecastAfter(predictor, before(25)).guesses[0]?.args).toEqual(argsOf(25));
  });
});

it('gives an optional argument when the session holds its value, and leaves it out otherwise', async () => {
  const argsOf = (n: number): JsonArgs => (n % 2 ? { book: id(n), branch: `B${n}00` } : { book: id(n) });
  const before = (n: number) => step('look', {}, argsOf(n));
  const lessons = episodes(40, (n) => [before(n), step('use', argsOf(n))]);
  const predictor = await taught([read('look'), read('use', ['book'])], lessons);
  for (const n of [50, 51]) {
    const [guess] = forecastAfter(predictor, [before(n)]).guesses;
    expect(guess?.args).toEqual(argsOf(n));
    expect(guess!.probability).toBeGreaterThan(0.75);
  }
});

it('picks the record whose date the user wrote in words', async () => {
  const loans = (n: number) =>
    [0, 1, 2].map((i) => ({ loan: id(3 * n + i), due: `2031-03-${10 + ((n + 5 * i) % 18)}` }));
  const meant = (n: number) => loans(n)[(n * n + (n >> 2)) % 3]!;
  const before = (n: number) => [
    user(`Show the one due on March ${meant(n).due.slice(-2)}th.`),
    step('look', {}, loans(n)),
  ];
  const lessons = episodes(40, (n) => [...before(n), step('use', { loan: meant(n).loan })]);
  const predictor = await taught([read('look'), read('use', ['loan'])], lessons);
  for (const n of [50, 51, 52, 53, 54]) {
    expect(forecastAfter(predictor, before(n)).guesses[0]?.args).toEqual({ loan: meant(n).loan });
  }
});

it("fills a new tool's argument as other tools' arguments of that name are filled", async () => {
  const before = result((n) => ({ shelf: { top: id(n) } }));
  const predictor = await taught(
    [read('look'), read('use', ['book']), read('reserve', ['book'])],
    episodes(24, (n) => [before(n), step('use', { book: id(n) })]),
  );
  predictor.setRules({ transitions: [{ from: 'look', to: 'reserve', probability: 0.9 }], projections: [] });
  const guess = forecastAfter(predictor, [before(25)]).guesses.find(({ tool }) => tool === 'reserve');
  expect(guess?.args).toEqual({ book: id(25) });
});

it("reports only each tool's own calls, whatever it borrows from others", async () => {
  const before = result((n) => ({ shelf: { top: id(n), low: id(n + 50) } }));
  const predictor = await taught(
    [read('look'), read('use', ['book']), read('reserve', ['book'])],
    episodes(3, (n) => [before(n), step('use', { book: id(n) }), step('reserve', { book: id(n + 50) })]),
  );
  expect(
    predictor.describe().projections.map(({ tool, origin, count, share }) => [tool, origin, count, share]),
  ).toEqual([
    ['use', '$.shelf.top in the result of look', 3, 1],
    ['reserve', '$.shelf.low in the result of look', 3, 1],
  ]);
});

it('finds the item that the user named far down a long list that is seldom used', async () => {
  const title = (i: number) => `${'bcdfghjklm'[i % 10]}a${'nprstv'[Math.floor(i / 10)]}ora`;
  const shelf = (n: number) => Array.from({ length: 55 }, (_, i) => ({ book: id(60 * n + i), title: title(i) }));
  const before = (n: number, at: number) => [user(`Is ${title(at)} in?`), step('look', {}, shelf(n))];
  const lessons = episodes(150, (n) =>
    n % 15
      ? [user(`Is ${id(n)} in?`), step('use', { book: id(n) })]
      : [...before(n, n % 4), step('use', { book: id(60 * n + (n % 4)) })],
  );
  const predictor = await taught([read('look'), read('use', ['book'])], lessons);
  expect(forecastAfter(predictor, before(200, 52)).guesses.map(({ args }) => args.book)).toContain(id(60 * 200 + 52));
});

it('takes a name of several words where it has learned only names of one', async () => {
  const town = (n: number) => `${'BCDFGH'[n % 6]}${'aeiou'[Math.floor(n / 6)]}rley`;
  const asks = (name: string) => user(`which branches are in ${name} now?`);
  const lessons = episodes(24, (n) => [asks(town(n)), step('use', { town: town(n) })]);
  const predictor = await taught([read('use', ['town'])], lessons);
  const { guesses } = forecastAfter(predictor, [asks('Market Harley')]);
  expect(guesses.map(({ args }) => args.town)).toContain('Market Harley');
});

it('prefers a value that looks like those it has seen', async () => {
  const lessons = episodes(40, (n) => [user(id(n)), step('use', { book: id(n) })]);
  const predictor = await taught([read('use', ['book'])], lessons);
  const [first, second] = forecastAfter(predictor, [user(`4th ${id(50)}`)]).guesses;
  expect(first?.args).toEqual({ book: id(50) });
  expect(second?.nextProbability ?? 0).toBeLessThan(first!.nextProbability);
});
