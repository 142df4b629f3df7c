import { describe, expect, it } from 'vitest';
import type { DeclaredRules } from './index';
import {
  answer,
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
} from './testing/library';

const FINES: DeclaredRules = {
  transitions: [{ from: 'find_member', to: 'list_fines', probability: 0.88 }],
  projections: [{ tool: 'list_fines', argument: 'member', from: 'find_member', path: '$.id' }],
};

async function declaring(rules: DeclaredRules) {
  const predictor = await taught(LIBRARY);
  predictor.setRules(rules);
  return predictor;
}

describe('declared rules', () => {
  it('give their own probability with nothing learned', async () => {
    const [guess] = forecastAfter(await declaring(FINES), [findsMember(1)]).guesses;
    expect(guess).toMatchObject({ tool: 'list_fines', args: { member: 'M901' }, delayMs: 0 });
    expect(guess!.probability).toBeCloseTo(0.88, 2);
    expect(guess!.explain().reasons[0]).toBe(
      'A declared rule says that list_fines follows find_member 88% of the time.',
    );
  });

  it('keep it however often one session repeats the pair', async () => {
    const pairs = [1, 2, 3, 4, 5, 6, 1].flatMap((n) => [findsMember(n), step('list_fines', { member: `M${900 + n}` })]);
    const [guess] = forecastAfter(await declaring(FINES), [...pairs, findsMember(2)]).guesses;
    expect(guess!.args).toEqual({ member: 'M902' });
    expect(guess!.probability).toBeGreaterThan(0.86);
  });

  it('fan out over a list, first item first', async () => {
    const predictor = await declaring({
      transitions: ['find_member', 'get_loan'].map((from) => ({ from, to: 'get_loan', probability: 0.9 })),
      projections: [{ tool: 'get_loan', argument: 'loan', from: 'find_member', path: '$.loans[*]' }],
    });
    const history = [findsMember(1)];
    for (const loan of loansOf(1)) {
      const [guess] = forecastAfter(predictor, history).guesses;
      expect(guess!.args).toEqual({ loan });
      expect(guess!.probability).toBeGreaterThan(0.75);
      history.push(step('get_loan', { loan }));
    }
  });

  it('put two sure successors in one reply', async () => {
    const transitions = [...FINES.transitions, { from: 'find_member', to: 'opening_hours', probability: 0.85 }];
    const [reply] = forecastAfter(await declaring({ ...FINES, transitions }), [findsMember(1)]).nextSteps();
    expect(reply!.calls.map(({ tool }) => tool)).toEqual(['list_fines', 'opening_hours']);
  });

  it('say which argument is missing when the path finds nothing', async () => {
    const { guesses, unguessed } = forecastAfter(await declaring(FINES), [
      step('find_member', { card: 'C-1' }, 'No such card'),
    ]);
    expect(guesses).toEqual([]);
    expect(unguessed[0]).toMatchObject({ tool: 'list_fines', missing: ['member'] });
  });

  it('give way to runs that contradict them', async () => {
    const predictor = await teach(
      await declaring(FINES),
      episodes(40, (n) => [findsMember(n), answer()]),
    );
    expect(forecastAfter(predictor, [findsMember(99)]).guesses[0]?.probability ?? 0).toBeLessThan(0.3);
    expect(predictor.describe().transitions).toContainEqual(
      expect.objectContaining({ to: 'list_fines', count: 0, declared: true }),
    );
  });
});

describe('schemas alone', () => {
  it('suggest the tool that a result has the arguments for, under the default threshold', async () => {
    const predictor = await taught([read('get_book', ['isbn']), read('get_author', ['author_id'])]);
    const [guess] = forecastAfter(predictor, [step('get_book', { isbn: '978' }, { authorId: 'A-17' })]).guesses;
    expect(guess).toMatchObject({ tool: 'get_author', args: { author_id: 'A-17' } });
    expect(guess!.probability).toBeGreaterThan(0.3);
    expect(guess!.probability).toBeLessThan(0.75);
  });

  it.each([
    ['When does each branch open?', 'opening_hours'],
    ['请问今天有什么新书推荐', 'new_books'],
  ])('match "%s" to a description', async (text, tool) => {
    const predictor = await taught([...LIBRARY, read('new_books', [], '列出新书推荐')]);
    const [guess] = forecastAfter(predictor, [user(text)]).guesses;
    expect(guess!.tool).toBe(tool);
    expect(guess!.probability).toBeGreaterThan(0.2);
  });
});
