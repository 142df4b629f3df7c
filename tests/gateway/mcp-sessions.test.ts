import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createDatabase, postgresUrl } from '../support';
import { createKey } from '../support/access';
import { ALLOWED, apiOf, connect, ERAS, overHttp, serveOrders, serveShop, SHOP_COMMAND, startGateway } from './support';

const settings = { get_user: ALLOWED, get_order: ALLOWED };

const post = (url: string, headers: object, body: string) =>
  fetch(url, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers },
  });
const getUser = (id = '1') =>
  `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"get_user","arguments":{"user_id":"ann"}}}`;

const CONNECTORS = {
  'a server on HTTP': async () => ({ name: 'shop', kind: 'mcp', url: (await serveShop()).url, settings }),
  'a server on stdio': async () => ({ name: 'shop', kind: 'mcp-stdio', command: SHOP_COMMAND, settings }),
  'an HTTP API': async () => (await serveOrders()).connector,
};

describe.each(Object.entries(CONNECTORS))('/mcp before %s', (_, connectorOf) => {
  it("takes the protocol's session, and lets no other principal use it", async () => {
    const gateway = await startGateway({ connectors: [await connectorOf()] });
    const url = `${gateway.url}/mcp`;
    const transport = overHttp(url, gateway.headers);
    const { call } = await connect(transport, 'legacy');
    const order = await call('get_user', { user_id: 'ann' });
    await gateway.guessIsReady();
    expect(await call('get_order', order)).toMatchObject({ early: true });

    const session = { 'mcp-session-id': transport.sessionId };
    const others = [(await createKey(gateway, ['gateway'])).headers, { ...gateway.headers, 'X-Forerun-User': 'bob' }];
    for (const other of others) expect((await post(url, { ...other, ...session }, getUser())).status).toBe(404);
    expect((await post(url, session, getUser())).status).toBe(401);
    expect(
      (await post(url, { ...gateway.headers, ...session, origin: 'https://elsewhere.example' }, getUser())).status,
    ).toBe(403);
  });

  it('passes calls with no session through, and tells the console why', async () => {
    const { url, headers, trpc, guessIsReady } = await startGateway({ connectors: [await connectorOf()] });
    const { call, client } = await connect(overHttp(`${url}/mcp`, headers), 'modern');
    await client.listTools();
    for (const [more, early] of [
      [{}, false],
      [{ _meta: { 'forerun/session': 'chat-1' } }, true],
    ] as const) {
      const order = await call('get_user', { user_id: 'ann' }, more);
      await (early ? guessIsReady() : sleep(250));
      expect(await call('get_order', order, more)).toMatchObject({ early });
    }
    expect((await trpc.connectors.list.query({ projectId: 'default' })).sessionless).toMatchObject({ calls: 2 });
  });

  it.skipIf(!postgresUrl)('answers a call that lands on another instance', async () => {
    const database = await createDatabase('postgresql');
    onTestFinished(database.remove);
    const config = { connectors: [await connectorOf()] };
    const [home, other] = [await startGateway(config, { database }), await startGateway(config, { database })];
    const transport = overHttp(`${home.url}/mcp`, home.headers);
    await connect(transport, 'legacy');
    const response = await post(
      `${other.url}/mcp`,
      { ...home.headers, 'mcp-session-id': transport.sessionId },
      getUser(),
    );
    expect(await response.text()).toContain('order-of-ann');
  });
});

it.skipIf(!postgresUrl)('answers an API call on another instance as a miss, and hears the user there too', async () => {
  const database = await createDatabase('postgresql');
  onTestFinished(database.remove);
  const { connector, guessed, state } = await serveOrders();
  const [first, second] = [
    await startGateway({ connectors: [connector] }, { database }),
    await startGateway({ connectors: [connector] }, { database }),
  ];
  const [home, other] = [apiOf(first.url, first.headers), apiOf(second.url, first.headers)];
  const id = await home.open();
  const order = await home.call(id, 'get_user', { user_id: 'ann' });
  await guessed(order);
  expect(await other.call(id, 'get_order', order)).toMatchObject({ early: false });

  state.writes++;
  await other.send('POST', `/v1/sessions/${id}/observe`, { role: 'user', content: 'I have just paid.' });
  expect(await home.call(id, 'get_order', order)).toMatchObject({ writes: 1 });
});

it.each(ERAS)("sends upstream the connector's secret, and never a %s client's key", async (era) => {
  vi.stubEnv('SHOP_TOKEN', 'shop-token');
  onTestFinished(() => void vi.unstubAllEnvs());
  const shop = await serveShop();
  const secrets = { shop: { env: 'SHOP_TOKEN', origins: [new URL(shop.url).origin] } };
  const { url, headers } = await startGateway({
    secrets,
    connectors: [{ name: 'shop', kind: 'mcp', url: shop.url, auth: { secret: 'shop' } }],
  });
  await (
    await connect(overHttp(`${url}/mcp`, { ...headers, cookie: 'a=b' }), era)
  ).call('get_user', { user_id: 'ann' });
  expect(new Set(shop.heard.map((heard) => `${heard.get('authorization')} ${heard.get('cookie')}`))).toEqual(
    new Set(['Bearer shop-token null']),
  );
});

it.each(ERAS)('serves the tools of several connectors together, and each alone, to a %s client', async (era) => {
  const shop = { name: 'shop', kind: 'mcp-stdio', command: SHOP_COMMAND, prefix: 'shop_' };
  const { url, headers } = await startGateway({ connectors: [(await serveOrders()).connector, shop] });
  const as = (user: string, path = '/mcp') =>
    connect(overHttp(url + path, { ...headers, 'X-Forerun-User': user }), era);
  const [ann, bob, alone] = [await as('ann'), await as('bob'), await as('ann', '/mcp/shop')];
  expect((await ann.client.listTools()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['get_user', 'shop_get_user']),
  );
  expect(await ann.client.callTool({ name: 'get_user', arguments: { user_id: 'missing' } })).toMatchObject({
    isError: true,
  });
  await expect(ann.call('nope')).rejects.toThrow('There is no tool "nope"');
  expect(alone.client.getServerVersion()).toMatchObject({ name: 'shop' });

  await ann.call('shop_get_order', { order_id: 'private' });
  expect(await ann.call('shop_log')).toHaveLength(1);
  expect(await bob.call('shop_log'), 'each principal has a process of its own').toEqual([]);
});

it('keeps apart stateless clients that share a process and choose the same ids', async () => {
  const { url, headers } = await startGateway({
    connectors: [{ name: 'shop', kind: 'mcp-stdio', command: SHOP_COMMAND }],
  });
  const names = ['a', 'b', 'c'];
  const clients = await Promise.all(names.map(() => connect(overHttp(`${url}/mcp`, headers), 'modern')));
  const progress = names.map(() => vi.fn());
  await Promise.all(clients.map(({ client }) => client.listTools()));
  const orders = await Promise.all(
    clients.map(({ call }, index) =>
      call('get_order', { order_id: names[index] }, {}, { onprogress: progress[index] }),
    ),
  );
  expect(orders.map(({ order_id }) => order_id)).toEqual(names);
  for (const heard of progress) expect(heard).toHaveBeenCalledOnce();
});

it('says so when every process is in use', async () => {
  const { url, headers } = await startGateway({
    connectors: [{ name: 'shop', kind: 'mcp-stdio', command: SHOP_COMMAND, maxProcesses: 1 }],
  });
  const { call } = await connect(overHttp(`${url}/mcp`, headers), 'legacy');
  await call('set_mode', { mode: 'hang' });
  call('get_order', { order_id: '1' }).catch(() => {});
  await vi.waitFor(async () => expect(await call('log')).toHaveLength(1));
  await expect(connect(overHttp(`${url}/mcp`, headers), 'legacy')).rejects.toThrow('Raise maxProcesses');
});
