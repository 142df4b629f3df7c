import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { sqliteFile } from '../../server/store/sqlite';
import { createDatabase, describeDatabases, runSql, startTestServer, trpcClient } from '../support';
import { TEST_PASSWORD } from '../support/access';
import { createShop, visitShop } from '../support/shop';
import { eventually, projectId } from './waiting';

const FIXTURES = join(import.meta.dirname, 'fixtures');

describeDatabases('data stored by a release', (dialect) => {
  it.each(readdirSync(FIXTURES))(
    '%s opens, with its users, policy, sessions and a model that predicts',
    async (version) => {
      const database = await createDatabase(dialect);
      const stored = gunzipSync(readFileSync(join(FIXTURES, version, `${dialect}.gz`)));
      if (database.databaseUrl) await runSql(database.databaseUrl, String(stored));
      else writeFileSync(sqliteFile(database.dataDir), stored);
      const server = await startTestServer({ database, env: { FORERUN_RETENTION_DAYS: '36500' } });
      onTestFinished(() => server.close().then(database.remove));

      const { headers } = await fetch(`${server.url}/api/auth/sign-in/email`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', origin: server.url },
        body: JSON.stringify({ email: 'admin@example.com', password: TEST_PASSWORD }),
      });
      const trpc = trpcClient(server.url, { cookie: headers.getSetCookie()[0].split(';')[0] });
      expect(await trpc.access.keys.query()).toHaveLength(1);
      expect((await trpc.policy.get.query({ projectId })).document.threshold).toBe(0.7);

      const { items } = await trpc.sessions.list.query({ projectId });
      expect(items).toHaveLength(40);
      const [{ key, startedAt }] = items;
      const { events } = await trpc.sessions.events.query({ projectId, key });
      expect(events).toContainEqual(
        expect.objectContaining({ type: 'call.started', args: { order_id: 'order-of-user_39' } }),
      );
      const { current } = await trpc.stats.overview.query({
        projectId,
        from: startedAt - 7_200_000,
        to: startedAt + 7_200_000,
      });
      expect(current.figures).toMatchObject({ sessions: 40, calls: 80 });

      const { tools, state } = createShop();
      const project = server.runtime.project(projectId);
      await project.setTools('shop', tools);
      await visitShop(project.engine, 'user_77', () => eventually(() => expect(state.early).toBe(1)));
    },
  );
});
