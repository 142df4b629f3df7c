import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { STATUS_OF, type ServerError } from '../errors';
import { MB, readJsonBytes } from './body';

let server, url: string;
let onRead = async () => {};
beforeAll(async () => {
  const app = new Hono<{ Bindings: HttpBindings }>()
    .post('/:limit', async (c) => {
      const { length } = await readJsonBytes(c.env, Number(c.req.param('limit')));
      if (length > MB) await onRead();
      return c.text(String(length));
    })
    .onError((error, c) => c.text(error.message, STATUS_OF[(error as ServerError).code]));
  server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false });
  await once(server, 'listening');
  url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterAll(() => server.close().closeAllConnections());

async function post(limit: number, body: BodyInit) {
  const response = await fetch(`${url}/${limit}`, { method: 'POST', body, duplex: 'half' } as RequestInit);
  return [response.status, await response.text()];
}

it('takes a body at the limit and refuses one past it, whether or not its length was declared', async () => {
  const streamed = (text: string) => new Blob([text]).stream();
  for (const wrap of [String, streamed]) {
    expect(await post(2048, wrap('x'.repeat(2048)))).toEqual([200, '2048']);
    expect(await post(2048, wrap('x'.repeat(2049)))).toEqual([413, 'A request here may hold at most 2 kB.']);
  }
});

it('counts JSON values, and not the commas in a text', async () => {
  expect(await post(4 * MB, JSON.stringify(Array(600_000).fill(0)))).toEqual([
    413,
    expect.stringContaining('500,000 JSON values'),
  ]);
  expect((await post(4 * MB, JSON.stringify({ csv: '"a",'.repeat(600_000) })))[0]).toBe(200);
});

it('turns large bodies away while too many are held, never small ones, and has room again afterwards', async () => {
  const large = Buffer.alloc(16 * MB, ' ');
  const releases: (() => void)[] = [];
  const answers: Promise<unknown[]>[] = [];
  let refusal;
  while (!refusal && answers.length < 20) {
    const isHeld = new Promise<void>(
      (held) => (onRead = () => new Promise((release) => (releases.push(release), held()))),
    );
    answers.push(post(16 * MB, large));
    refusal = await Promise.race([isHeld, answers.at(-1)]);
  }
  expect(refusal?.[0]).toBe(429);
  expect(await post(MB, '{}')).toEqual([200, '2']);
  onRead = async () => {};
  for (const release of releases) release();
  await Promise.all(answers);
  expect((await post(16 * MB, large))[0]).toBe(200);
});
