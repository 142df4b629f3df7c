import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { createDatabase, describeDatabases } from '../support';
import { openShopSite, type Instance, type ShopSite } from './shop-site';
import { beginWithGuess, eventually, projectId, totalsOf } from './waiting';

function linkBatch() {
  const id = randomUUID();
  const of = { sessionId: id, sessionKey: id, agent: 'linked', at: Date.now() };
  const events = [
    { ...of, type: 'session.started', control: false },
    { ...of, type: 'session.ended', cause: 'ended' },
  ];
  return { batchId: id, events };
}

const linkedSessions = async ({ trpc }: Instance) =>
  (await trpc.stats.overview.query({ projectId, agent: 'linked' })).current.figures.sessions;

describeDatabases('a server in trouble', (dialect) => {
  let site: ShopSite, server: Instance;
  beforeEach(async () => {
    site = await openShopSite(await createDatabase(dialect));
    server = await site.start();
  });
  afterEach(() => site.close());

  it(
    'keeps all that it acknowledged through kill -9, and closes its open speculations',
    { timeout: 180_000 },
    async () => {
      await beginWithGuess(site, server, 'left_open');
      await eventually(async () => expect((await totalsOf(server)).open).toBe(1));

      const batches: object[] = [];
      const acknowledged = { batches: 0, timeoutMs: 60_000, visits: 0 };
      const untilKilled = async (step: () => Promise<unknown>) => {
        for (;;) await step();
      };
      const load = Promise.allSettled([
        untilKilled(async () => {
          batches.push(linkBatch());
          await server.send('POST', '/v1/link/events', batches.at(-1));
          acknowledged.batches++;
        }),
        untilKilled(async () => {
          await server.trpc.policy.edit.mutate({ projectId, settings: { timeoutMs: acknowledged.timeoutMs + 1 } });
          acknowledged.timeoutMs++;
        }),
        untilKilled(async () => (await server.begin(`user_${acknowledged.visits++}`)).order()),
      ]);
      await eventually(() =>
        expect(Math.min(acknowledged.batches, acknowledged.timeoutMs - 60_000)).toBeGreaterThan(15),
      );
      await server.stop('SIGKILL');
      await load;

      const restarted = await site.start();
      const { document } = await restarted.trpc.policy.get.query({ projectId });
      expect(document.timeoutMs).toBeGreaterThanOrEqual(acknowledged.timeoutMs);
      expect(await linkedSessions(restarted)).toBeGreaterThanOrEqual(acknowledged.batches);
      for (const batch of batches) await restarted.send('POST', '/v1/link/events', batch);
      expect(await linkedSessions(restarted)).toBe(batches.length);
      await eventually(async () => expect((await totalsOf(restarted)).open).toBe(0));
    },
  );

  it('on SIGTERM answers the call under way, ends its streams, and stores every event', async () => {
    const session = await beginWithGuess(site, server, 'ann');
    const input = encodeURIComponent(JSON.stringify({ projectId, sessionId: session.id }));
    const headers = { ...server.adminHeaders, accept: 'text/event-stream' };
    const stream = await fetch(`${server.url}/api/trpc/sessions.live?input=${input}`, { headers });
    const streamed = stream.text().catch(() => {});
    site.shop.delayMs = 1000;
    const underWay = server.call(session.id, 'get_user', { user_id: 'bob' });
    await eventually(() => expect(site.shop.underWay).toBe(1));

    const { code, output } = await server.stop();
    expect(await underWay).toEqual({ order_id: 'order-of-bob' });
    await streamed;
    expect(code).toBe(0);
    expect(output).not.toContain('Stopped before');
    expect(await totalsOf(await site.start())).toMatchObject({ calls: 2, open: 0 });
  });
});
