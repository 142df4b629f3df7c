import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createDatabase, openTestRuntime } from '../support';
import { SOURCE_CLI } from '../support/process';
import { ALLOWED, connect, ERAS, folderWith, overHttp, POLICY, serveShop, SHOP_COMMAND, startGateway } from './support';

const settings = { get_user: ALLOWED, get_order: ALLOWED };
const session = { 'X-Forerun-Session': 'one' };

const shopCommand = (guesses = '') => [...SHOP_COMMAND, guesses];

async function throughConsole(connector: object) {
  const { url, headers } = await startGateway({ connectors: [{ name: 'shop', settings, ...connector }] });
  return overHttp(`${url}/mcp`, { ...headers, ...session });
}

const ROUTES = {
  async 'forerun mcp'(guesses?: string) {
    const database = await createDatabase();
    onTestFinished(database.remove);
    const runtime = await openTestRuntime({ database });
    await runtime.store.policy.seed('default', POLICY);
    await runtime.close();
    const [command, ...args] = [
      ...SOURCE_CLI,
      'mcp',
      '--speculate',
      'get_user,get_order',
      '--',
      ...shopCommand(guesses),
    ];
    // The client probes a subclass in place, and so starts one process where it would start two.
    return new (class extends StdioClientTransport {})({ command, args, env: database.env, stderr: 'ignore' });
  },
  '/mcp before a server on HTTP': async (guesses?: string) =>
    throughConsole({ kind: 'mcp', url: (await serveShop(guesses)).url }),
  '/mcp before a server on stdio': (guesses?: string) =>
    throughConsole({ kind: 'mcp-stdio', command: shopCommand(guesses) }),
};

/** Long enough for a guess to reach the server and come back. */
const think = () => sleep(250);
const eventually = (check: () => Promise<void>) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

describe.each(Object.entries(ROUTES))('%s', { timeout: 120_000 }, (_, open) => {
  it.each(ERAS)('keeps the promises for a %s client', async (era) => {
    const guesses = `${folderWith({ guesses: '' })}/guesses`;
    const { client, call, prompts } = await connect(await open(guesses), era);
    let users = 0;
    /** Looks up a new user, and waits until their order has been guessed. */
    async function nextOrder(more = {}, timeout = 20_000) {
      const order = await call('get_user', { user_id: `u${++users}` }, more);
      await vi.waitFor(() => expect(readFileSync(guesses, 'utf8')).toContain(`${order.order_id}\n`), timeout);
      return order;
    }
    const logOf = async ({ order_id }: { order_id: string }) =>
      (await call('log')).filter((entry) => entry.order_id === order_id);

    const { tools } = await client.listTools();
    expect(
      tools.map(({ name }) => name),
      'every page is listed',
    ).toEqual(['get_user', 'get_order', 'cancel_order', 'set_mode', 'reshape', 'log']);
    await eventually(async () =>
      expect(await call('get_order', await nextOrder({}, 1000))).toMatchObject({ early: true }),
    );

    let order = await nextOrder();
    const served = await client.callTool({ name: 'get_order', arguments: order, _meta: { 'client/toolUseId': 'a' } });
    expect(served, 'a guess is served whole').toMatchObject({
      structuredContent: { ...order, early: true },
      _meta: { 'shop/shelf': 7 },
    });
    expect(await logOf(order), 'and is the only call').toHaveLength(1);

    order = await nextOrder();
    await call('cancel_order');
    expect(await call('get_order', order), 'a write outdates it').toMatchObject({ writes: 1 });

    order = await nextOrder();
    await call('not_listed');
    expect(await call('get_order', order), 'so does a tool that the server never listed').toMatchObject({ writes: 2 });

    order = await nextOrder({ _meta: { tenant: 'a' } });
    expect(await call('get_order', order, { _meta: { tenant: 'b' } }), 'other _meta is another call').toMatchObject({
      tenant: 'b',
    });
    order = await nextOrder({ _meta: { tenant: 'b' } });
    expect(await call('get_order', order, { _meta: { tenant: 'b' } }), 'a guess carries _meta').toMatchObject({
      tenant: 'b',
      early: true,
    });

    const onprogress = vi.fn();
    await call('get_order', { order_id: 'unforeseen' }, {}, { onprogress });
    expect(onprogress, 'progress comes through').toHaveBeenCalledOnce();

    await call('set_mode', { mode: 'fail-early' });
    order = await nextOrder();
    expect(await call('get_order', order), 'an isError guess is not served').toMatchObject({ early: false });
    expect((await logOf(order)).map(({ early }) => early)).toEqual([true, false]);

    await call('set_mode', { mode: 'hang' });
    order = await nextOrder();
    await expect(call('get_order', order, {}, { signal: AbortSignal.timeout(200) })).rejects.toThrow();
    const slow = new AbortController();
    call('get_order', { order_id: 'slow' }, {}, { signal: slow.signal }).catch(() => {});
    await eventually(async () => expect(await logOf({ order_id: 'slow' })).toHaveLength(1));
    slow.abort();
    await eventually(async () => {
      expect(await logOf(order), 'a cancellation reaches a joined guess').toEqual([
        { ...order, early: true, cancelled: true },
      ]);
      expect(await logOf({ order_id: 'slow' }), 'and a real call').toMatchObject([{ cancelled: true }]);
    });

    await call('set_mode', { mode: 'ask' });
    order = await nextOrder();
    await think();
    expect(prompts, 'a guess prompts nobody').toEqual([]);
    expect(await call('get_order', order)).toMatchObject({ early: false });
    expect(prompts, 'the real call does').toHaveLength(1);
    expect((await logOf(order))[0]).toMatchObject({ early: true });
  });

  it("keeps a guess's prompt off the session's own stream", async () => {
    const { call, prompts } = await connect(await open(), 'legacy');
    await call('set_mode', { mode: 'ask-aside' });
    let users = 0;
    await eventually(async () => {
      await call('get_user', { user_id: `u${++users}` });
      await think();
      expect(await call('log')).toContainEqual(expect.objectContaining({ early: true, refused: true }));
    });
    expect(prompts).toEqual([]);
    await call('get_order', { order_id: 'real' });
    expect(prompts).toHaveLength(1);
  });
});

it.each(['forerun mcp', '/mcp before a server on HTTP'] as const)(
  'a permission lapses with its schema, through %s',
  async (route) => {
    const { call } = await connect(await ROUTES[route](), 'legacy');
    let users = 0;
    async function visit() {
      const order = await call('get_user', { user_id: `u${++users}` });
      await think();
      return call('get_order', order);
    }
    await eventually(async () => expect(await visit()).toMatchObject({ early: true }));
    await call('reshape');
    await think();
    const before = (await call('log')).length;
    await visit();
    expect((await call('log')).slice(before)).toMatchObject([{ early: false }]);
  },
);
