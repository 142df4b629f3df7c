import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { postgresFolder } from '../../scripts/steps/postgres.js';
import { createDatabase, describeDatabases } from '../support';
import { launch, CLI } from '../support/process';
import { openShopSite } from './shop-site';
import { eventually, expectHit, projectId, totalsOf } from './waiting';

describeDatabases('a backup taken while the server runs', (dialect) => {
  it.runIf(dialect === 'sqlite' || postgresFolder)(
    'restores policy, sessions, users and keys',
    { timeout: 120_000 },
    async () => {
      const [original, copy] = await Promise.all([createDatabase(dialect), createDatabase(dialect)]);
      const site = await openShopSite(original);
      onTestFinished(() => site.close().then(copy.remove));
      const server = await site.start();
      await server.trpc.policy.edit.mutate({ projectId, settings: { threshold: 0.7 } });
      await (await server.begin('ann')).order();
      await eventually(async () => expect((await totalsOf(server)).calls).toBe(2));

      if (dialect === 'sqlite') {
        const backUp = () => launch([...CLI, 'backup', copy.dataDir], original.env).exited;
        expect(await backUp()).toMatchObject({ code: 0 });
        expect(await backUp()).toEqual({ code: 1, output: expect.stringContaining('is not empty') });
      } else {
        const dump = join(copy.dataDir, 'forerun.dump');
        execFileSync(join(postgresFolder, 'pg_dump'), ['--format=custom', `--file=${dump}`, original.databaseUrl!]);
        execFileSync(join(postgresFolder, 'pg_restore'), [
          '--no-owner',
          '--single-transaction',
          `--dbname=${copy.databaseUrl}`,
          dump,
        ]);
      }
      await server.trpc.policy.edit.mutate({ projectId, settings: { threshold: 0.9 } });
      await server.stop();

      const restored = await site.start(copy.env);
      expect((await restored.trpc.policy.get.query({ projectId })).document.threshold).toBe(0.7);
      expect(await totalsOf(restored)).toMatchObject({ sessions: 1, calls: 2 });
      await expectHit(site, restored);
    },
  );
});
