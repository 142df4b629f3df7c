import { describe, expect, it } from 'vitest';
import { createPredictor } from './index';
import {
  answer,
  asks,
  episodes,
  findsMember,
  forecastAfter,
  LIBRARY,
  loansOf,
  read,
  step,
  taught,
  teach,
  user,
  visit,
} from './testing/library';

const library = await taught(LIBRARY, episodes(60, visit));
const likeliest = (...args: Parameters<typeof forecastAfter>) => forecastAfter(...args).guesses[0]!;

describe('a model learned from recordings', () => {
  it("takes an argument from the user's words", () => {
    const guess = likeliest(library, [asks(500)]);
    expect(guess).toMatchObject({ tool: 'find_member', args: { card: 'C-4600' } });
    expect(guess.probability).toBeGreaterThan(0.9);
  });

  it('branches on a status field', () => {
    expect(likeliest(library, [asks(500), findsMember(500, 'blocked')])).toMatchObject({
      tool: 'list_fines',
      args: { member: 'M1400' },
    });
    const { guesses } = forecastAfter(library, [asks(500), findsMember(500)]);
    expect(guesses.find(({ tool }) => tool === 'list_fines')?.probability ?? 0).toBeLessThan(0.2);
  });

  it('goes through a list in order, and stops at its end', () => {
    const history = visit(500);
    loansOf(500).forEach((loan, i) => {
      const next = forecastAfter(library, history.slice(0, 2 + i)).guesses.find(
        (guess) => guess.nextProbability > 0.75,
      );
      expect(next?.args).toEqual({ loan });
    });
    expect(forecastAfter(library, history.slice(0, 5)).guesses.filter(({ probability }) => probability > 0.2)).toEqual(
      [],
    );
  });

  it('explains the tool and each argument', () => {
    const { reasons, origins } = likeliest(library, [asks(500), findsMember(500, 'blocked')]).explain();
    expect(reasons[0]).toMatch(/^list_fines has followed find_member in 3\d% of the steps learned\.$/);
    expect(origins).toEqual({ member: '$.id in the result of find_member' });
  });

  it('names the argument that it cannot derive', () => {
    const { guesses, unguessed } = forecastAfter(library, [user('What have I borrowed?')]);
    expect(guesses.filter(({ tool }) => tool === 'find_member')).toEqual([]);
    expect(unguessed).toContainEqual(expect.objectContaining({ tool: 'find_member', missing: ['card'] }));
  });

  it('is not changed by a forecast, nor a session by its fork', () => {
    const before = JSON.stringify(library.save());
    const options = { maxAgeMs: () => 10_000, elapsedMs: 0 };
    const session = library.open({ owner: 'someone' });
    session.add(asks(500));
    const fork = session.fork();
    fork.add(findsMember(500, 'blocked'));
    expect(fork.forecast(options).guesses[0]!.tool).toBe('list_fines');
    expect(session.forecast(options).guesses[0]!.tool).toBe('find_member');
    expect(JSON.stringify(library.save())).toBe(before);
  });

  it("forecasts a session's first call, with no text and no arguments", async () => {
    const predictor = await taught(
      LIBRARY,
      episodes(10, () => [step('opening_hours', {})]),
    );
    expect(likeliest(predictor, [])).toMatchObject({ tool: 'opening_hours', args: {} });
    expect(likeliest(predictor, []).probability).toBeGreaterThan(0.75);
  });

  it('reports a likely write without guessing it', async () => {
    const predictor = await taught(
      LIBRARY,
      episodes(10, (n) => [findsMember(n), step('renew_loan', { loan: loansOf(n)[0]! })]),
    );
    const { guesses, unguessed } = forecastAfter(predictor, [findsMember(50)]);
    expect(guesses.map(({ tool }) => tool)).not.toContain('renew_loan');
    expect(unguessed[0]).toMatchObject({ tool: 'renew_loan', missing: [] });
  });

  it('gives a branch that nothing foretells its true odds', async () => {
    const tossed = (n: number) => [
      findsMember(n),
      (n * 7) % 10 < 7 ? step('list_fines', { member: `M${900 + n}` }) : answer(),
    ];
    const predictor = await taught(LIBRARY, episodes(400, tossed));
    expect(likeliest(predictor, [findsMember(999)]).probability).toBeCloseTo(0.7, 1);
  });

  it('follows an instruction that it finds in a result', async () => {
    const note = (n: number, what: string) =>
      step('find_member', { card: `C-${n}` }, `Note ${n}: see the ${what} first.`);
    const lessons = episodes(60, (n) =>
      n % 3 ? [note(n, 'opening hours'), step('opening_hours', {})] : [note(n, 'front desk'), answer()],
    );
    const predictor = await taught(LIBRARY, lessons);
    const chanceAfter = (what: string) => likeliest(predictor, [note(99, what)])?.probability ?? 0;
    expect(chanceAfter('opening hours')).toBeGreaterThan(0.75);
    expect(chanceAfter('front desk')).toBeLessThan(0.3);
  });

  it('keeps the habits of two agents apart', async () => {
    const lessons = episodes(60, (n) => [
      findsMember(n),
      n % 2 ? step('list_fines', { member: `M${900 + n}` }) : step('opening_hours', {}),
    ]);
    const predictor = await taught(
      LIBRARY,
      lessons.map((episode, n) => ({ ...episode, agent: n % 2 ? 'strict' : 'kind' })),
    );
    expect(likeliest(predictor, [findsMember(99)], { agent: 'strict' }).tool).toBe('list_fines');
    expect(likeliest(predictor, [findsMember(99)], { agent: 'kind' }).tool).toBe('opening_hours');
  });
});

describe('learning one session at a time', () => {
  it('is useful after a handful, and stays so', async () => {
    const predictor = await taught(LIBRARY);
    for (let n = 0; n < 40; n++) {
      await teach(predictor, episodes(1, visit, n));
      if (n >= 4) expect(likeliest(predictor, [asks(500)]).probability).toBeGreaterThan(0.75);
      if (n >= 20) expect(likeliest(predictor, [asks(500), findsMember(500)]).probability).toBeGreaterThan(0.75);
    }
  });

  it('lets an old habit fade, and takes it up again', async () => {
    const predictor = await taught([read('first'), read('old'), read('new')]);
    const practise = async (tool: string, sessions: number) => {
      for (const episode of episodes(sessions, () => [step('first', {}), step(tool, {})]))
        await teach(predictor, [episode]);
      return forecastAfter(predictor, [step('first', {})])
        .guesses.filter(({ probability }) => probability > 0.75)
        .map((guess) => guess.tool);
    };
    expect(await practise('old', 200)).toEqual(['old']);
    expect(await practise('new', 100)).toEqual(['new']);
    expect(await practise('old', 100)).toEqual(['old']);
  });
});

describe('a saved model', () => {
  it('forecasts as before once loaded', async () => {
    const loaded = await taught(LIBRARY);
    loaded.load(JSON.parse(JSON.stringify(library.save())));
    const [before, after] = [library, loaded].map((predictor) => likeliest(predictor, [asks(500), findsMember(500)]));
    expect(after!.args).toEqual(before!.args);
    expect(after!.probability).toBeCloseTo(before!.probability, 3);
    expect(loaded.describe()).toEqual(library.describe());
  });

  it('is refused whole if it has another format or is damaged', async () => {
    const predictor = await taught(LIBRARY, episodes(10, visit));
    expect(() => predictor.load({ ...library.save(), format: 0 })).toThrow(/has format 0/);
    expect(() => predictor.load({ ...library.save(), soon: null })).toThrow(/damaged/);
    expect(predictor.describe().episodes).toBe(10);
  });

  it('is small while it is empty', () => {
    expect(JSON.stringify(createPredictor().save()).length).toBeLessThan(2000);
  });
});
