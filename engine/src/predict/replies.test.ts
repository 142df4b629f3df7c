import { describe, expect, it } from 'vitest';
import type { HistoryEntry } from './index';
import { answer, episodes, findsMember, forecastAfter, LIBRARY, loansOf, step, taught } from './testing/library';

const loanCalls = (n: number) => loansOf(n).map((loan) => ({ tool: 'get_loan', args: { loan }, result: 'ok' }));

const MANNERS: Record<string, (n: number) => HistoryEntry[]> = {
  parallel: (n) => [{ type: 'step', calls: loanCalls(n) }],
  serial: (n) => loanCalls(n).map((call) => ({ type: 'step', calls: [call] })),
  talkative: (n) => loanCalls(n).map((call) => ({ type: 'step', calls: [call], text: 'Let me see.' })),
};

describe('the whole next reply', async () => {
  const lessons = Object.entries(MANNERS).flatMap(([agent, manner], i) =>
    episodes(30, (n) => [findsMember(n), ...manner(n), answer()], 30 * i).map((episode) => ({ ...episode, agent })),
  );
  const predictor = await taught(LIBRARY, lessons);
  const replyOf = (agent: string) => forecastAfter(predictor, [findsMember(500)], { agent }).nextSteps()[0];

  it.each([
    ['parallel', 3],
    ['serial', 1],
  ])("has the %s agent's calls, in order", (agent, count) => {
    expect(replyOf(agent)!.calls.map(({ args }) => args.loan)).toEqual(loansOf(500).slice(0, count));
    expect(replyOf(agent)!.probability).toBeGreaterThan(0.75);
  });

  it('is unlikely for an agent that talks beside its calls', () => {
    expect(replyOf('talkative')?.probability ?? 0).toBeLessThan(0.2);
  });
});

describe('timing', () => {
  const thinking = (thinkMs: number) =>
    taught(
      LIBRARY,
      episodes(60, (n) => [findsMember(n), step('opening_hours', {}, 'ok', { thinkMs: thinkMs + 20 * n })]),
    );

  it('launches at once for a quick agent', async () => {
    expect(forecastAfter(await thinking(1000), [findsMember(500)]).guesses[0]!.delayMs).toBe(0);
  });

  it('holds a guess back for an agent that thinks longer than a result lives', async () => {
    const { guesses, thinkMs } = forecastAfter(await thinking(25_000), [findsMember(500)]);
    expect(thinkMs / 25_000).toBeCloseTo(1, 0);
    expect(guesses[0]!.delayMs).toBeGreaterThan(16_200);
    expect(guesses[0]!.delayMs).toBeLessThan(25_000);
    expect(guesses[0]!.probability).toBeGreaterThan(0.75);
  });

  it('counts on a call some steps away only if its result lives that long', async () => {
    const predictor = await taught(
      LIBRARY,
      episodes(60, (n) => [findsMember(n), ...MANNERS.serial!(n)]),
    );
    const lastLoan = (maxAgeMs: number) =>
      forecastAfter(predictor, [findsMember(500)], { maxAgeMs: () => maxAgeMs }).guesses.find(
        ({ args }) => args.loan === loansOf(500)[2],
      );
    expect(lastLoan(5000)?.probability ?? 0).toBeLessThan(0.3);
    expect(lastLoan(30_000)!.probability).toBeGreaterThan(0.75);
  });
});
