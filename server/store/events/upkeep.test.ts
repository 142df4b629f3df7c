import { beforeEach, expect, test, vi } from 'vitest';
import { script } from '../../../tests/analytics/script';
import { NOON, useStores } from '../../../tests/analytics/store';
import { describeDatabases } from '../../../tests/support';
import { DAY, HOUR } from '../stats/range';

describeDatabases('upkeep', (dialect) => {
  const s = useStores(dialect);
  const figures = async () => (await s.stats.overview(s.project, { from: NOON - DAY, to: NOON + DAY })).current.figures;
  const keys = async () => (await s.events.list(s.project, { limit: 200 })).items.map(({ key }) => key);

  // Upkeep spans projects, so each test begins with no session at all.
  beforeEach(async () => {
    vi.setSystemTime(NOON + 400 * DAY);
    await s.events.closeAbandoned([]);
    await s.events.retain({ days: 1, bytes: 0 });
    vi.setSystemTime(NOON);
  });

  async function leaveOpen(key: string, instanceId?: string) {
    const session = script(key);
    await s.events.append(s.project, [...session.start(NOON), ...session.launch(NOON, key)], { instanceId });
    return session;
  }

  test("a dead instance's speculations are discarded, and no other's", async () => {
    await leaveOpen('a', 'dead');
    await leaveOpen('b', 'alive');
    await leaveOpen('linked');
    expect(await s.events.closeAbandoned(['alive'])).toBe(1);
    expect(await s.events.closeAbandoned(['alive'])).toBe(0);
    expect(await figures()).toMatchObject({ launches: 3, discards: 1, open: 2 });
    expect(await s.events.get(s.project, 'a')).toMatchObject({ status: 'abandoned', figures: { open: 0 } });
    expect((await s.events.whole(s.project, 'a')).at(-1)).toMatchObject({
      type: 'speculation.discarded',
      speculationId: 'a',
    });
  });

  test("an outside engine's session is closed after an hour of silence", async () => {
    await leaveOpen('linked');
    vi.setSystemTime(NOON + HOUR + 1);
    expect(await s.events.closeAbandoned([])).toBe(1);
  });

  test('an instance that was only cut off revives its session, and no speculation ends twice', async () => {
    const a = await leaveOpen('a', 'slow');
    await s.events.closeAbandoned([]);
    await s.events.append(s.project, [...a.commit(NOON + 5, 'a'), ...a.read(NOON + 5)], { instanceId: 'slow' });
    expect(await figures()).toMatchObject({ launches: 1, commits: 0, discards: 1, open: 0, calls: 1 });
    expect((await s.events.get(s.project, 'a')).status).toBe('live');
  });

  test('old sessions go with their events, and their figures stay', async () => {
    const old = Array.from({ length: 250 }, (_, n) => [
      ...script(`old${n}`).read(NOON),
      ...script(`old${n}`).end(NOON),
    ]);
    await s.events.append(s.project, old.flat());
    vi.setSystemTime(NOON + 31 * DAY);
    await s.events.append(s.project, script('new').end(Date.now()));
    expect(await s.events.retain({ days: 30, bytes: Infinity })).toBe(250);
    expect(await keys()).toEqual(['new']);
    expect(await s.db.read.agentEvent.count()).toBe(1);
    expect((await figures()).calls).toBe(250);
    expect((await s.stats.overview(s.project, { from: NOON, to: NOON + 60_000 })).current.figures.calls).toBe(250);
  });

  test('past the size, the oldest finished sessions go, and no more than needed', async () => {
    await leaveOpen('running', 'alive');
    for (const key of 'abcd') {
      vi.setSystemTime(Date.now() + 1);
      const session = script(key);
      await s.events.append(s.project, [
        ...session.read(Date.now(), { result: 'x'.repeat(100_000) }),
        ...session.end(Date.now()),
      ]);
    }
    await s.events.retain({ days: 30, bytes: 250_000 });
    expect(await keys()).toEqual(['d', 'c', 'running']);
    expect(await s.events.retain({ days: 30, bytes: 250_000 })).toBe(0);
  });
});
