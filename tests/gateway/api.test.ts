import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { validate } from '@scalar/openapi-parser';
import { expect, it, vi } from 'vitest';
import { packageRoot } from '../../server/paths';
import { createKey } from '../support/access';
import { apiOf, serveOrders, startGateway } from './support';

async function start() {
  const orders = await serveOrders();
  const gateway = await startGateway({ connectors: [orders.connector] });
  return { ...orders, gateway, api: apiOf(gateway.url, gateway.headers) };
}

it('serves a guess to the session that it was made for, and to no other principal', async () => {
  const { gateway, api, guessed } = await start();
  const id = await api.open();
  const order = await api.call(id, 'get_user', { user_id: 'ann' });
  await guessed(order);

  const otherKey = apiOf(gateway.url, (await createKey(gateway, ['gateway'])).headers);
  const otherUser = apiOf(gateway.url, { ...gateway.headers, 'X-Forerun-User': 'bob' });
  for (const other of [otherKey, otherUser]) {
    expect(await other.call(id, 'get_order', order)).toMatchObject({ early: false });
    await other.send('DELETE', `/v1/sessions/${id}`);
  }
  expect(await api.call(id, 'get_order', order)).toMatchObject({ early: true });
});

it('outdates a guess when an outside system announces a change to its entity, and only then', async () => {
  const { api, guessed, state } = await start();
  const id = await api.open();
  for (const [user_id, changed, writes] of [
    ['ann', 'order:other', 0],
    ['bob', 'order:order-of-bob', 2],
  ] as const) {
    const order = await api.call(id, 'get_user', { user_id });
    await guessed(order);
    state.writes++;
    expect((await api.send('POST', '/v1/changes', { entities: [changed], source: 'erp' })).status).toBe(204);
    expect(await api.call(id, 'get_order', order)).toMatchObject({ writes });
  }
});

it('outdates a guess when the user speaks', async () => {
  const { api, guessed, state } = await start();
  const id = await api.open();
  const order = await api.call(id, 'get_user', { user_id: 'ann' });
  await guessed(order);
  state.writes++;
  await api.send('POST', `/v1/sessions/${id}/observe`, { role: 'user', content: 'I have just paid.' });
  expect(await api.call(id, 'get_order', order)).toMatchObject({ writes: 1 });
});

it('says why it refuses', async () => {
  const { gateway, api } = await start();
  const refusal = async (path: string, body: unknown, from = api) => {
    const response = await from.send('POST', path, body);
    return `${response.status} ${(await response.json()).error.message}`;
  };
  const call = '/v1/sessions/any/call';
  expect(await refusal(call, { tool: 'get_user' }, apiOf(gateway.url, {}))).toMatch(/^401 /);
  expect(await refusal('/v1/changes', {}, apiOf(gateway.url, (await createKey(gateway, ['metrics'])).headers))).toMatch(
    /^403 /,
  );
  expect(await refusal(call, { tool: 'nope' })).toBe('404 There is no tool "nope".');
  expect(await refusal(call, { tool: 'get_user', args: {} })).toMatch(/^400 .*"args"/);
  expect(await refusal(call, { tool: 'get_user' })).toBe('400 The argument "user_id" is missing.');
  expect(await refusal(call, { tool: 'get_user', arguments: { user_id: 'missing' } })).toMatch(/^502 .* answered 404/);
  expect(await refusal(call, { tool: 'x'.repeat(9 * 2 ** 20) })).toMatch(/^413 .*8 MB/);
  expect(await refusal(`/v1/sessions/${'x'.repeat(201)}/observe`, { role: 'user', content: '' })).toMatch(
    /^400 .*200 characters/,
  );
});

it('describes itself in a valid OpenAPI document', async () => {
  const { api } = await start();
  const document = await (await api.send('GET', '/v1/openapi.json')).json();
  expect(await validate(document)).toMatchObject({ valid: true });
  const bodies = {
    observe: { role: 'user', content: 'Hi' },
    call: { tool: 'get_user', arguments: { user_id: 'ann' } },
  };
  for (const [path, item] of Object.entries<any>(document.paths)) {
    for (const [method, { operationId, responses }] of Object.entries<any>(item)) {
      const { status } = await api.send(method.toUpperCase(), path.replace('{id}', 'any'), bodies[operationId]);
      expect(responses, operationId).toHaveProperty(String(status));
    }
  }
});

it.skipIf(spawnSync('python3', ['--version']).error)('runs the Python example', async () => {
  const upstream = await serveOrders((path) => ({
    last_order_id: 'ORD-1',
    order_id: path.split('/')[2],
    status: 'shipped',
  }));
  const tools = [
    { name: 'get_customer', path: '/customers/{customer_id}' },
    { name: 'get_order', path: '/orders/{order_id}' },
  ];
  const { url, headers, runtime } = await startGateway({
    connectors: [{ name: 'shop', kind: 'http', url: upstream.connector.url, tools }],
  });
  const heard = vi.fn();
  runtime.subscribe((_, { type }) => heard(type));
  const env = {
    ...process.env,
    FORERUN_URL: url,
    FORERUN_KEY: headers.authorization.split(' ')[1],
    PYTHONDONTWRITEBYTECODE: '1',
  };
  const { stdout } = await promisify(execFile)('python3', [join(packageRoot, 'examples/python/agent.py'), '1'], {
    env,
  });
  expect(stdout).toContain('ORD-1 is shipped.');
  await vi.waitFor(() => expect(heard).toHaveBeenCalledWith('session.ended'));
});
