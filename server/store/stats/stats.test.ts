import { figuresOf, tallyOf } from '@forerun/engine/events';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { traffic } from '../../../bench/traffic';
import { script } from '../../../tests/analytics/script';
import { NOON, useStores } from '../../../tests/analytics/store';
import { describeDatabases } from '../../../tests/support';
import { DAY, HOUR, MINUTE } from './range';

const close = (figures: object) =>
  Object.fromEntries(
    Object.entries(figures).map(([name, value]) => [name, value && expect.closeTo(value, name.endsWith('Ms') ? 0 : 6)]),
  );

describeDatabases('dashboards', (dialect) => {
  const s = useStores(dialect);

  test("totals equal the engine's own fold, and any range adds up", async () => {
    const events = traffic({ sessions: 150, from: NOON - 3 * DAY, to: NOON });
    for (let at = 0; at < events.length; at += 777) await s.events.append(s.project, events.slice(at, at + 777));
    const control = new Set(
      events.filter((event) => event.type === 'session.started' && event.control).map((event) => event.sessionKey),
    );
    const counted = events.filter((event) => !control.has(event.sessionKey));
    const all = { from: NOON - 4 * DAY, to: NOON + HOUR };

    const whole = await s.stats.overview(s.project, all);
    expect(whole.current.figures).toEqual(close(figuresOf(tallyOf(counted))));
    expect(whole.gain.control.sessions).toBe(control.size);
    const narrow = counted.filter((event) => event.agent === 'agent-2' && 'tool' in event && event.tool === 'tool_3');
    const narrowed = await s.stats.overview(s.project, { ...all, agent: 'agent-2', tool: 'tool_3' });
    expect(narrowed.current.figures).toEqual(close(figuresOf(tallyOf(narrow))));

    const spans = fc.oneof(...[HOUR, DAY, 200 * DAY].map((max) => fc.integer({ min: 1, max })));
    const addsUp = fc.asyncProperty(
      fc.nat(3 * DAY),
      spans,
      fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
      async (ago, span, zone) => {
        const range = { from: NOON - ago - span, to: NOON - ago };
        const { from, to, current, previous, points } = await s.stats.overview(s.project, range, zone);
        const tools = await s.stats.tools(s.project, range);
        const launches = (from: number, to: number) =>
          tallyOf(counted.filter(({ at }) => at >= from && at < to)).launches;
        expect(current.figures.launches).toBe(launches(from, to));
        expect(previous.figures.launches).toBe(launches(previous.from, previous.to));
        expect(tools.reduce((sum, { figures }) => sum + figures.launches, 0)).toBe(current.figures.launches);
        for (const point of points) expect(point.figures.launches).toBe(launches(point.from, point.to));
        for (const { figures } of [current, previous, ...points, ...tools]) expect(figures.open).toBe(0);
      },
    );
    await fc.assert(addsUp, { seed: 7, numRuns: 40 });
  });

  test('a commit, and the read that it served, count in the minute of the launch', async () => {
    const a = script('a');
    await s.events.append(s.project, a.launch(NOON - 1, 'x'));
    await s.events.append(s.project, a.commit(NOON + 1, 'x'));
    await s.events.append(s.project, a.read(NOON + 1, { speculationId: 'x' }));
    const { points } = await s.stats.overview(s.project, { from: NOON - MINUTE, to: NOON + MINUTE });
    expect(points.map(({ figures }) => [figures.launches, figures.commits, figures.reads])).toEqual([
      [1, 1, 1],
      [0, 0, 0],
    ]);
  });

  test.each([
    ['Asia/Shanghai', '00:00'],
    ['Europe/Berlin', '00:00'],
    ['America/Los_Angeles', '00:00'],
    ['Asia/Kolkata', '00:30'],
  ])('days in %s begin at %s, before and after its clocks change', async (timeZone, time) => {
    const { format } = new Intl.DateTimeFormat('en-GB', { timeZone, timeStyle: 'short' });
    for (const to of [Date.UTC(2026, 3, 20), Date.UTC(2026, 11, 1)]) {
      const { points } = await s.stats.overview(s.project, { from: to - 90 * DAY, to }, timeZone);
      expect(new Set(points.slice(1).map(({ from }) => format(from)))).toEqual(new Set([time]));
    }
  });

  test('percentiles are within a tenth of the true ones', async () => {
    const a = script('a');
    await s.events.append(
      s.project,
      Array.from({ length: 1000 }, (_, n) => a.read(NOON, { durationMs: 3 * n })).flat(),
    );
    const { p50Ms, p95Ms } = (await s.stats.overview(s.project, { from: NOON, to: NOON + 1 })).current;
    expect(p50Ms! / 1500).toBeCloseTo(1, 1);
    expect(p95Ms! / 2850).toBeCloseTo(1, 1);
  });

  test('missed time is ranked by cause, with the writes behind it, and turned into advice', async () => {
    const a = script('a');
    const times = (count: number, events: (n: number) => unknown[]) =>
      Array.from({ length: count }, (_, n) => events(n)).flat();
    const lost = (sessionId: string) => ({ cause: 'outdated-by-write', outdatedBy: { tool: 'pay', sessionId } });
    await s.events.append(s.project, [
      ...times(6, () => a.read(NOON, { tool: 'order', durationMs: 1000, miss: lost('b') })),
      ...times(2, () => a.read(NOON, { tool: 'order', durationMs: 1000, miss: lost('a') })),
      ...times(5, () =>
        a.read(NOON, { tool: 'report', durationMs: 3000, miss: { cause: 'not-allowed', wouldSaveMs: 2000 } }),
      ),
      ...times(4, () => a.read(NOON, { tool: 'rare', durationMs: 100, miss: { cause: 'expired' } })),
      ...times(5, (n) => [...a.launch(NOON, `g${n}`, 'noisy'), ...a.discard(NOON + 800, `g${n}`, 'noisy')]),
      ...a.commit(NOON, 'hit', 'noisy'),
      ...a.at(NOON, { type: 'audit.checked', speculationId: 'x', tool: 'status', differed: true, cost: 0 }),
    ] as never);
    const range = { from: NOON, to: NOON + MINUTE };

    const { misses, lostTo } = (await s.stats.overview(s.project, range)).current;
    expect(misses.map(({ cause, ms }) => [cause, ms])).toEqual([
      ['not-allowed', 15_000],
      ['outdated-by-write', 8000],
      ['expired', 400],
    ]);
    expect(lostTo).toEqual([{ write: 'pay', count: 8, ms: 8000, byOthers: 6 }]);
    expect((await s.stats.advice(s.project, range)).items).toMatchObject([
      { kind: 'answers-move', tool: 'status', count: 1, audits: 1 },
      { kind: 'allow', tool: 'report', count: 5, stakeMs: 10_000 },
      { kind: 'narrow-scope', tool: 'order', count: 6, stakeMs: 6000, writes: ['pay'] },
      { kind: 'wasteful', tool: 'noisy', wastedMs: 4000, savedMs: 1000 },
    ]);
  });
});
