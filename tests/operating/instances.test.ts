import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { postgresFolder, startPostgres } from '../../scripts/steps/postgres.js';
import { createDatabase } from '../support/databases';
import { openShopSite, type Instance, type ShopSite } from './shop-site';
import { beginWithGuess, eventually, expectHit, projectId, totalsOf } from './waiting';

describe.skipIf(!postgresFolder)('two instances on one PostgreSQL', { timeout: 120_000 }, () => {
  let postgres, site: ShopSite, here: Instance, there: Instance;
  beforeAll(async () => {
    postgres = await startPostgres();
    site = await openShopSite(await createDatabase('postgresql', postgres.url));
    [here, there] = await Promise.all([site.start(), site.start()]);
  });
  afterAll(() => site.close().finally(postgres.remove));

  const skipsOf = async (session: { id: string }) => {
    const [{ key }] = (await there.trpc.sessions.list.query({ projectId, search: session.id })).items;
    const { events } = await there.trpc.sessions.events.query({ projectId, key });
    return events.flatMap((event) => (event.type === 'speculation.skipped' ? [event.reason] : []));
  };

  it('each serve calls early', async () => {
    await expectHit(site, here);
    await expectHit(site, there);
  });

  it('never serve a result from before a write through the other', async () => {
    for (let round = 0; round < 10; round++) {
      const session = await beginWithGuess(site, here, `ann_${round}`);
      const { writes } = await there.call('writer', 'cancel_order', session.found);
      expect(await session.order()).toMatchObject({ writes, early: false });
    }
    await expectHit(site, here);
  });

  it("answer a call of the other's session, as a miss", async () => {
    const session = await beginWithGuess(site, here, 'bob');
    expect(await there.call(session.id, 'get_order', session.found)).toMatchObject({ ...session.found, early: false });
  });

  it("obey each other's stop switch", async () => {
    await there.trpc.policy.setStopped.mutate({ projectId, stopped: true });
    await eventually(async () =>
      expect(await here.trpc.policy.stopped.query({ projectId })).toContainEqual({ id: projectId, stopped: true }),
    );
    expect(await (await here.begin('cy')).order()).toMatchObject({ early: false });
    await here.trpc.policy.setStopped.mutate({ projectId, stopped: false });
    await expectHit(site, here);
  });

  it('serve real calls with no speculation while the database is away, and heal when it is back', async () => {
    const before = await beginWithGuess(site, here, 'dee');
    await postgres.stop();
    await eventually(async () =>
      expect(await here.health()).toMatchObject({ status: 'degraded', failing: ['database'] }),
    );
    expect((await fetch(`${here.url}/api/health?strict`)).status).toBe(503);
    const early = site.shop.early;
    expect(await before.order()).toMatchObject({ early: false });
    const during = await here.begin('eve');
    const { writes } = await here.call(during.id, 'cancel_order', during.found);
    expect(await during.order()).toEqual({ order_id: 'order-of-eve', writes, early: false });
    expect(site.shop.early).toBe(early);

    await postgres.start();
    for (const instance of [here, there])
      await eventually(async () => expect((await instance.health()).status).toBe('ok'));
    const { items } = await there.trpc.sessions.list.query({ projectId, search: during.id });
    expect(items).toMatchObject([{ figures: { calls: 3 } }]);
    await expectHit(site, there);
  });

  it('share one budget', async () => {
    const { discards } = await totalsOf(here);
    await there.trpc.policy.edit.mutate({ projectId, settings: { maxWastedCallsPerHour: 5 } });
    // Nearly all of the waste was the other instance's.
    expect(discards).toBeGreaterThan(10);
    await eventually(async () => {
      const session = await there.begin('fay');
      await session.order();
      await session.end();
      await expect.poll(() => skipsOf(session), { timeout: 3000 }).toContain('over-budget');
    });
  });
});
