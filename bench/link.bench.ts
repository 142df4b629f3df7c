// The console runs in a process of its own. The linked engine and the operator are in this one.
import { setTimeout as delay } from 'node:timers/promises';
import { createEngine } from '@forerun/engine';
import { forerunConsole } from '@forerun/engine/console';
import { createTRPCClient, httpLink } from '@trpc/client';
import { Keyring } from '../server/access/keyring';
import type { AppRouter } from '../server/routers';
import { openStore } from '../server/store';
import { acceptInvitation } from '../tests/support/access';
import { createDatabase } from '../tests/support/databases';
import { spawnServer } from '../tests/support/process';
import { createShop, SHOP_RULES, visitShop } from '../tests/support/shop';
import { percentile, report, timeEach } from './report';

const projectId = 'default';
const database = await createDatabase();
const opened = await openStore(database);
const { store } = opened;
const { secret } = await store.access.createKey({ projectId, name: 'bench', scopes: ['link'] }, 'bench');
const token = await store.access.invite('admin@example.com', 'admin', 'bench');
const keyring = new Keyring(store.access);
report('Checking a key, p99', percentile(await timeEach(20_000, () => keyring.find(secret)), 0.99), 'ms', {
  atMost: 0.1,
});
await opened.close();

const server = await spawnServer(database.env);
try {
  const headers = await acceptInvitation(server.url, token);
  const trpc = createTRPCClient<AppRouter>({ links: [httpLink({ url: `${server.url}/api/trpc`, headers })] });
  const engine = createEngine({ tools: createShop().tools, policy: { ...SHOP_RULES, learnOnline: false } });
  const link = forerunConsole({ url: server.url, apiKey: secret }).connect(engine);
  await link.ready;

  let allowed = true;
  for (const count of [3, 1000]) {
    const names = Array.from({ length: count - 3 }, (_, index) => `read_${index}`);
    engine.addTools(names.map((name) => ({ name, readOnly: true, handler: () => name })));
    await link.flush(60_000);
    const { name: tool, identity } = engine.tools().find(({ name }) => name === 'get_order')!;
    const toggles = await timeEach(20, async () => {
      const value = (allowed = !allowed);
      const { version } = await trpc.tools.allowSpeculative.mutate({ projectId, tool, identity, value });
      while (link.status().policyVersion !== version) await delay(2);
    });
    report(`Toggle to linked engine, ${count} tools, worst of 20`, Math.max(...toggles), 'ms', { atMost: 1000 });
    const lists = await timeEach(20, () => trpc.tools.list.query({ projectId }));
    report(`Listing ${count} tools, p50`, percentile(lists, 0.5), 'ms');
  }

  engine.setTools(createShop().tools);
  for (let user = 0; user < 2000; user++) {
    await visitShop(engine, `user-${user}`);
  }
  const { buffered } = link.status();
  const [drainMs = NaN] = await timeEach(1, () => link.flush(60_000));
  report(`Delivering a backlog of ${buffered} events`, (buffered / drainMs) * 1000, 'events/s');
  report('Events dropped or left', link.status().dropped + link.status().buffered, '', { atMost: 0 });
  await link.close();
} finally {
  await server.stop();
  await database.remove();
}
