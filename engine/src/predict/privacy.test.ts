import { describe, expect, it } from 'vitest';
import type { Episode, Predictor } from './index';
import { episodes, forecastAfter, read, step, taught, teach, user } from './testing/library';

const TOOLS = [read('start'), read('open_shelf', ['shelf'])];
const SECRET = 'rare-manuscripts';
const history = [step('start', {}), step('open_shelf', { shelf: SECRET })];

const usedBy = (owners: number, times: number): Episode[] =>
  Array.from({ length: owners * times }, (_, i) => ({ owner: `owner-${i % owners}`, history }));

const guessedFor = (predictor: Predictor, owner: string) =>
  forecastAfter(predictor, history.slice(0, 1), { owner }).guesses.flatMap(({ args }) => Object.values(args));

const everythingShown = (predictor: Predictor) => JSON.stringify([predictor.save(), predictor.describe()]);

describe('a value learned word for word', () => {
  it('is kept from others, and out of the saved model, until five owners have used it', async () => {
    const predictor = await taught(TOOLS, usedBy(4, 10));
    expect(guessedFor(predictor, 'stranger')).toEqual([]);
    expect(everythingShown(predictor)).not.toContain(SECRET);
    await teach(predictor, [{ owner: 'a fifth', history }]);
    expect(guessedFor(predictor, 'stranger')).toEqual([SECRET]);
  });

  it('is guessed for its own owner, also after a restart', async () => {
    const restarted = await taught(TOOLS);
    restarted.load((await taught(TOOLS, usedBy(1, 10))).save());
    expect(guessedFor(restarted, 'owner-0')).toEqual([SECRET]);
    expect(guessedFor(restarted, 'owner-1')).toEqual([]);
  });

  it('is kept likewise when it is only part of an argument', async () => {
    const lessons = episodes(20, (n) => [
      user(`Open S-${100 + n} please`),
      step('open_shelf', { shelf: `${SECRET}/S-${100 + n}` }),
    ]);
    const predictor = await taught(
      TOOLS,
      lessons.map((episode) => ({ ...episode, owner: 'curator' })),
    );
    const shelfFor = (owner: string) =>
      forecastAfter(predictor, [user('Open S-777 please')], { owner }).guesses[0]?.args.shelf;
    expect(shelfFor('curator')).toBe(`${SECRET}/S-777`);
    expect(shelfFor('stranger')).toBeUndefined();
    expect(everythingShown(predictor)).not.toContain(SECRET);
  });
});

it.each([
  ['an address', { kind: 'shelves', 'ada@example.org': { shelf: 'S-100' } }, 'ada'],
  ['a name', { count: 1, 'Ada Lovelace': { shelf: 'S-100' } }, 'Ada'],
  ['an id', { u1815: { shelf: 'S-100' } }, 'u1815'],
])('%s used as a key stays out of the saved model', async (_, result, name) => {
  const lessons = episodes(10, () => [step('start', {}, result), step('open_shelf', { shelf: 'S-100' })]);
  const predictor = await taught(
    TOOLS,
    lessons.map((episode) => ({ ...episode, owner: 'one owner' })),
  );
  expect(JSON.stringify([(predictor.save().habits as any).cookbook, predictor.describe()])).not.toContain(name);
  expect(forecastAfter(predictor, [step('start', {}, result)], { owner: 'one owner' }).guesses[0]?.args).toEqual({
    shelf: 'S-100',
  });
});

it('never learns or guesses a redacted value', async () => {
  const masked = [
    user('Use key-[redacted] now'),
    step('start', {}, { shelf: '[redacted]' }),
    step('open_shelf', { shelf: '[redacted]' }),
  ];
  const predictor = await taught(
    TOOLS,
    episodes(20, () => masked),
  );
  expect(everythingShown(predictor)).not.toContain('redacted');
  expect(forecastAfter(predictor, masked.slice(0, 2)).guesses.filter(({ tool }) => tool === 'open_shelf')).toEqual([]);
});
