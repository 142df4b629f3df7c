import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Orders } from '@forerun/engine/console';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { findProgram } from '../../scripts/steps/run.js';
import { createDatabase } from '../support';
import { CLI } from '../support/process';
import { openShopSite, type Instance, type ShopSite } from './shop-site';
import { beginWithGuess, eventually, expectHit, projectId, totalsOf } from './waiting';

// A limit on file sizes refuses writes as a full disk does, and needs no privileges.
describe.runIf(findProgram(['prlimit']))('a server whose database and log are on a full disk', () => {
  let site: ShopSite, server: Instance, logFile: string;
  beforeEach(async () => {
    const database = await createDatabase('sqlite');
    logFile = join(database.dataDir, 'server.log');
    site = await openShopSite(database, ['sh', '-c', 'exec "$@" 2>>"$0"', logFile, ...CLI, 'serve', '--no-screens']);
    server = await site.start();
  });
  afterEach(() => site.close());

  const limitFiles = (bytes: string) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const setStopped = (stopped: boolean) =>
    server.trpc.policy.setStopped.mutate({ projectId, stopped, everyProject: true });
  const linkedPolicy = async () => (await server.send<Orders>('POST', '/v1/link/orders', {})).policy;

  it('fails no call, says so, and heals', async () => {
    limitFiles('1');
    for (const user of ['ann', 'bob', 'cy']) {
      const session = await server.begin(user);
      expect(await session.order()).toMatchObject(session.found);
    }
    await eventually(async () => expect((await server.health()).failing).toContain('recording'));
    const edit = () => server.trpc.policy.edit.mutate({ projectId, settings: { threshold: 0.5 } });
    await expect(edit()).rejects.toThrow(/disk/);

    limitFiles('unlimited');
    await eventually(async () => expect(await server.health()).toMatchObject({ status: 'ok', droppedEvents: 0 }));
    expect(await totalsOf(server)).toMatchObject({ sessions: 3, calls: 6 });
    expect(readFileSync(logFile, 'utf8')).toContain('Working again.');
    await edit();
    await expectHit(site, server);
  });

  it('obeys the stop switch, says that it is not saved, and saves it once there is room', async () => {
    const session = await beginWithGuess(site, server, 'ann');
    limitFiles('1');
    const refusal = await setStopped(true).catch((error: Error) => error.message);
    expect(await session.order()).toMatchObject({ early: false });
    expect(refusal).toMatch(/stopped on this instance.*not saved/);
    expect(await linkedPolicy()).toMatchObject({ stopped: true });
    expect(await server.trpc.tools.list.query({ projectId })).toMatchObject({ stopped: true });

    limitFiles('unlimited');
    await eventually(async () => {
      const { items } = await server.trpc.policy.history.query({ projectId });
      expect(items[0]).toMatchObject({ action: 'stop', actor: 'admin@example.com' });
    });
    await server.stop();
    server = await site.start();
    expect(await linkedPolicy()).toMatchObject({ stopped: true });
  });

  it('forgets an unsaved stop that an operator has taken back', async () => {
    limitFiles('1');
    await expect(setStopped(true)).rejects.toThrow(/not saved/);
    await setStopped(false);
    limitFiles('unlimited');
    await eventually(async () => expect(await server.health()).toMatchObject({ status: 'ok' }));
    await expectHit(site, server);
    expect(await linkedPolicy()).not.toHaveProperty('stopped');
  });
});
