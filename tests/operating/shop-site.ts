import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTRPCClient, httpLink } from '@trpc/client';
import type { AppRouter } from '../../server/routers';
import type { Env } from '../../server/settings';
import { openDb } from '../../server/store/db';
import { createModules } from '../../server/store/modules';
import { acceptInvitation } from '../support/access';
import type { TestDatabase } from '../support/databases';
import { spawnServer, type ServerProcess } from '../support/process';
import { SHOP_RULES } from '../support/shop';

/** The shop as an HTTP service. An order says how many writes came before it, and whether it was fetched early. */
async function startUpstream() {
  const state = { writes: 0, early: 0, delayMs: 0, underWay: 0 };
  const server = createServer(({ method, url = '', headers }, response) => {
    const [, kind, id] = url.split('/');
    const early = 'x-agent-speculative' in headers;
    if (method === 'POST') state.writes++;
    const body = kind === 'users' ? { order_id: `order-of-${id}` } : { order_id: id, writes: state.writes, early };
    state.underWay++;
    void sleep(state.delayMs).then(() => {
      response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
      state.underWay--;
      if (early) state.early++;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, state, close };
}

function configFor(url: string) {
  const read = { readOnly: true, allowSpeculative: true, replicaLagMs: 0 };
  const tools = [
    { name: 'get_user', path: '/users/{user_id}' },
    { name: 'get_order', path: '/orders/{order_id}' },
    { name: 'cancel_order', path: '/orders/{order_id}', method: 'POST' },
  ];
  return { connectors: [{ kind: 'http', name: 'shop', url, tools, settings: { get_user: read, get_order: read } }] };
}

/** A shop behind Forerun, ready for any number of server processes on `database`. Closing it removes that too. */
export async function openShopSite(database: TestDatabase, command?: string[]) {
  const upstream = await startUpstream();
  const config = join(database.dataDir, 'config.yaml');
  writeFileSync(config, JSON.stringify(configFor(upstream.url)));
  const db = await openDb(database);
  const store = createModules(db);
  await store.projects.seed();
  // Results stay fresh however slow the machine is.
  await store.policy.edit(
    'default',
    { actor: 'test' },
    { ...SHOP_RULES, maxAgeMs: 60_000, timeoutMs: 60_000, learnOnline: false },
  );
  const { secret } = await store.access.createKey(
    { projectId: 'default', name: 'shop', scopes: ['gateway', 'link', 'ingest'] },
    'test',
  );
  const invitation = await store.access.invite('admin@example.com', 'admin', 'test');
  await db.close();

  const env = { ...database.env, FORERUN_CONFIG: config };
  const processes: ServerProcess[] = [];
  let admin: Promise<Record<string, string>> | undefined;

  async function start(more: Env = {}) {
    const server = await spawnServer({ ...env, ...more }, command);
    processes.push(server);
    const { url } = server;
    const adminHeaders = await (admin ??= acceptInvitation(url, invitation));
    const keyHeaders = { authorization: `Bearer ${secret}`, 'content-type': 'application/json' };

    async function send<Answer>(method: string, path: string, body?: unknown) {
      const response = await fetch(url + path, { method, headers: keyHeaders, body: JSON.stringify(body) });
      const text = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
      return JSON.parse(text || '{}') as Answer;
    }
    const call = async (session: string, tool: string, args: object) => {
      const { result } = await send<{ result: string }>('POST', `/v1/sessions/${session}/call`, {
        tool,
        arguments: args,
      });
      return JSON.parse(result) as { order_id: string; writes: number; early: boolean };
    };

    return {
      ...server,
      adminHeaders,
      keyHeaders,
      send,
      call,
      trpc: createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers: adminHeaders })] }),
      health: () => send<{ status: string; failing: string[]; droppedEvents: number }>('GET', '/api/health'),

      /** Opens a session and looks its user up, after which the order is the likely next call. */
      async begin(user: string) {
        const { id } = await send<{ id: string }>('POST', '/v1/sessions');
        const found = await call(id, 'get_user', { user_id: user });
        return {
          id,
          found,
          order: () => call(id, 'get_order', found),
          end: () => send('DELETE', `/v1/sessions/${id}`),
        };
      },
    };
  }

  async function close() {
    await Promise.all(processes.map((server) => server.stop('SIGKILL')));
    upstream.close();
    await database.remove();
  }

  return { env, shop: upstream.state, start, close };
}

export type ShopSite = Awaited<ReturnType<typeof openShopSite>>;
export type Instance = Awaited<ReturnType<ShopSite['start']>>;
