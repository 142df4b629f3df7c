import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, expect, it, vi } from 'vitest';
import { listen } from '../../../tests/gateway/support';
import { run } from '../../../tests/gateway/upstreams';
import { retryAfterMsOf } from './network';

afterEach(() => vi.unstubAllEnvs());

async function echo() {
  const heard: any[] = [];
  const url = await listen(async (request, response) => {
    const { method, url: path, headers } = request;
    heard.push({ method, path, headers, body: await text(request) });
    const { searchParams } = new URL(path!, 'http://any');
    const status = Number(searchParams.get('status') ?? 200);
    response
      .writeHead(status, { location: searchParams.get('to') ?? '', 'retry-after': '7' })
      .end(JSON.stringify(heard.at(-1)));
  });
  return { url, heard };
}

const optional = (name: string, more = {}) => ({ name, required: false, ...more });
const get = { name: 'get', path: '/x', parameters: [optional('status'), optional('to')] };

it('puts each argument in its place', async () => {
  const { url } = await echo();
  const parameters = [
    optional('tag'),
    optional('ids', { separator: ',' }),
    optional('lang', { in: 'header', as: 'Accept-Language' }),
    optional('note', { in: 'body' }),
  ];
  const { call } = await run({
    kind: 'http',
    url: `${url}/api/`,
    tools: [{ name: 'put', method: 'PUT', path: '/a/{id}?v=1', parameters }],
  });
  expect(await call('put', { id: 'a/b', tag: ['x&v=2', 'y z'], ids: [1, 2], lang: 'zh', note: null })).toMatchObject({
    path: '/api/a/a%2Fb?v=1&tag=x%26v%3D2&tag=y%20z&ids=1%2C2',
    headers: { 'accept-language': 'zh' },
    body: '{"note":null}',
  });
  for (const id of ['..', '.', '', null, []])
    await expect(call('put', { id })).rejects.toThrow('in the path cannot be');
  await expect(call('put', { id: 1, lang: 'a\r\nX-Evil: 1' })).rejects.toThrow('plain ASCII');
  await expect(call('put', { id: 1, tags: 'x' })).rejects.toThrow('There is no argument "tags"');
  await expect(call('put', {})).rejects.toThrow('"id" is missing');
});

it('never makes a speculation of anything but a GET', async () => {
  const { url, heard } = await echo();
  const { call, running } = await run({ kind: 'http', url, tools: [{ name: 'post', method: 'POST', path: '/x' }] });
  expect(running.tools.get('post')!.readOnly).toBe(false);
  await expect(call('post', {}, { speculative: true })).rejects.toThrow('may only be a GET');
  expect(heard).toEqual([]);
});

it('sends speculations to the replica, with the shadow headers', async () => {
  const [primary, replica] = [await echo(), await echo()];
  const { call } = await run({ kind: 'http', url: primary.url, replicaUrl: replica.url, tools: [get] });
  await call('get', {}, { speculative: true });
  await call('get');
  expect(replica.heard).toMatchObject([
    { headers: { 'x-agent-speculative': 'true', 'x-speculative-trace-id': 'trace', 'sec-purpose': 'prefetch' } },
  ]);
  expect(primary.heard.map(({ headers }) => headers['sec-purpose'])).toEqual([undefined]);
});

it('gives a secret to its origin, and to no redirect, log or error', async () => {
  vi.stubEnv('ERP_KEY', 'hunter2-hunter2');
  const [erp, other] = [await echo(), await echo()];
  const secrets = { erp: { env: 'ERP_KEY', origins: [erp.url] } };
  const connector = { kind: 'http', url: erp.url, auth: { secret: 'erp', header: 'X-API-Key' }, tools: [get] };
  const { call } = await run(connector, { secrets });

  expect((await call('get')).headers['x-api-key']).toBe('[secret]');
  expect(erp.heard[0].headers['x-api-key']).toBe('hunter2-hunter2');
  await call('get', { status: 302, to: `${other.url}/there` });
  expect(other.heard).toHaveLength(1);
  expect(JSON.stringify(other.heard)).not.toContain('hunter2');
  await expect(call('get', { status: 500 })).rejects.toThrow('[secret]');
  expect((await run({ ...connector, replicaUrl: other.url }, { secrets })).running.error).toContain(
    `not to ${other.url}`,
  );
});

it('reports overload, with how long to wait', async () => {
  const { call } = await run({ kind: 'http', url: (await echo()).url, tools: [get] });
  await expect(call('get', { status: 429 })).rejects.toMatchObject({ status: 429, retryAfterMs: 7000 });
  expect(retryAfterMsOf('Thu, 01 Jan 1970 00:00:09 GMT', 4000)).toBe(5000);
});

it('gives up on a silent upstream', async () => {
  const { call } = await run({ kind: 'http', url: await listen(() => {}), callTimeoutMs: 20, tools: [get] });
  await expect(call('get')).rejects.toThrow('no answer within 20 ms');
});

it('refuses to pass a picture off as text', async () => {
  const url = await listen((_, response) =>
    response.writeHead(200, { 'content-type': 'image/png' }).end(Buffer.from('89504e47', 'hex')),
  );
  await expect((await run({ kind: 'http', url, tools: [get] })).call('get')).rejects.toThrow('not text (image/png)');
});

it('reads an answer in the charset that it names', async () => {
  const url = await listen((_, response) =>
    response.writeHead(200, { 'content-type': 'text/plain; charset=GBK' }).end(Buffer.from('b6a9b5a5', 'hex')),
  );
  expect(await (await run({ kind: 'http', url, tools: [get] })).call('get')).toBe('订单');
});

it('offers no HTTP/2, where a real call could wait for a stream behind guesses', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { call } = await run({
    kind: 'http',
    url: `https://127.0.0.1:${(server.address() as any).port}`,
    tools: [get],
  });
  const failed = expect(call('get', {})).rejects.toThrow();
  const [socket] = await once(server, 'connection');
  const [hello] = await once(socket, 'data');
  socket.destroy();
  server.close();
  await failed;
  // TLS lists the protocols in the clear, each after its length: here, 9 bytes in all.
  expect(hello.includes('\x00\x09\x08http/1.1')).toBe(true);
});
