// The built console: how soon it is ready, what it holds when idle, and how soon it stops.
import { setTimeout as sleep } from 'node:timers/promises';
import { acceptInvitation } from '../tests/support/access';
import { spawnServer } from '../tests/support/process';
import { NAMES, residentMb, withDatabase } from './operating/setup';
import { report } from './report';

const PAGES = ['', 'sessions', 'overview', 'tools', 'model', 'imports', 'connectors', 'policy', 'access'];
const IDLE_MS = 45_000;
/** What `npm start` runs. */
const START = [process.execPath, 'scripts/start.js'];

for (const dialect of ['sqlite', 'postgresql'] as const) {
  await withDatabase(dialect, async (database) => {
    const first = await spawnServer(database.env, START);
    const headers = await acceptInvitation(first.url, /invitation=(\S+)/.exec(first.output())![1]!);
    await first.stop();

    let began = performance.now();
    const server = await spawnServer(database.env, START);
    report(`${NAMES[dialect]}: a second start`, performance.now() - began, 'ms', { atMost: 3000 });

    const input = encodeURIComponent('{"projectId":"demo"}');
    for (const path of [...PAGES, `api/trpc/stats.overview?input=${input}`, `api/trpc/tools.list?input=${input}`]) {
      const response = await fetch(`${server.url}/${path}`, { headers });
      if (!response.ok) throw new Error(`/${path} answered ${response.status}: ${await response.text()}`);
      await response.text();
    }
    await sleep(IDLE_MS);
    report(`${NAMES[dialect]}: idle, after a sign-in and every screen`, residentMb(server.pid), 'MB', { atMost: 250 });

    began = performance.now();
    await server.stop();
    report(`${NAMES[dialect]}: SIGTERM to exit`, performance.now() - began, 'ms', { atMost: 5000 });
    await database.remove();
  });
}
