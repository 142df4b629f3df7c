import { describe, expect, it } from 'vitest';
import { createPredictor, type Embedder, type Forecast } from '../index';
import { answer, episodes, findsMember, forecastAfter, LIBRARY, read, step, taught, user } from '../testing/library';

const chanceOf = ({ guesses }: Forecast, name: string) => guesses.find(({ tool }) => tool === name)?.probability ?? 0;

describe("the model's first words", async () => {
  const replies = (n: number) => [
    step('list_fines', { member: `M${900 + n}` }, 'ok', { text: 'Let me check whether you owe us any money.' }),
    step('opening_hours', {}, 'ok', { text: 'I will see when you could come by.' }),
    answer('Your account is in order. Have a good day.'),
  ];
  const predictor = await taught(
    LIBRARY,
    episodes(90, (n) => [findsMember(n), replies(n)[n % 3]!]),
  );
  const after = (partialText?: string) => forecastAfter(predictor, [findsMember(500)], { partialText });

  it('settle which of several tools comes', () => {
    expect(chanceOf(after(), 'list_fines')).toBeLessThan(0.5);
    expect(chanceOf(after('Let me check whether you owe'), 'list_fines')).toBeGreaterThan(0.75);
    expect(chanceOf(after('Let me check whether you owe'), 'opening_hours')).toBeLessThan(0.2);
  });

  it('rule out every tool when they begin an answer', () => {
    expect(after('Your account is in order.').guesses.filter(({ probability }) => probability > 0.2)).toEqual([]);
  });

  it("point to a tool's description before anything is learned", async () => {
    const forecast = forecastAfter(await taught(LIBRARY), [findsMember(1)], {
      partialText: 'I will look at when each branch opens',
    });
    expect(chanceOf(forecast, 'opening_hours')).toBeGreaterThan(0.5);
  });
});

describe('a plugged embedder', () => {
  const TOOLS = [read('first', [], 'novels'), read('second', [], 'atlases')];
  const bySubject: Embedder = async (texts) =>
    texts.map((text) => [+/novels|fiction/.test(text), +/atlases|maps/.test(text)]);

  it('is not waited for, and improves the next forecast', async () => {
    const predictor = await taught(TOOLS, [], createPredictor({ embedder: bySubject }));
    const early = forecastAfter(predictor, [user('Any maps?')]);
    expect(chanceOf(early, 'second')).toBeLessThan(0.1);
    await early.improved;
    const later = forecastAfter(predictor, [user('Any maps?')]);
    expect(chanceOf(later, 'second')).toBeGreaterThan(0.4);
    expect(later.improved).toBeUndefined();
  });

  it('may fail without stopping learning or forecasts', async () => {
    const failing = createPredictor({ embedder: () => Promise.reject(new Error('down')) });
    const predictor = await taught(
      TOOLS,
      episodes(10, () => [user('Anything?'), step('first', {})]),
      failing,
    );
    await forecastAfter(predictor, [user('Something?')]).improved;
    const forecast = forecastAfter(predictor, [user('Something?')]);
    expect(chanceOf(forecast, 'first')).toBeGreaterThan(0.75);
    expect(forecast.improved).toBeUndefined();
  });
});
