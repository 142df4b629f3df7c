import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { expect, onTestFinished, vi } from 'vitest';
import { startTestServer, type TestOptions } from '../support';
import { createKey } from '../support/access';
import { SHOP_RULES } from '../support/shop';
import { createShop } from './shop-server.mjs';

export const SHOP_COMMAND = [process.execPath, join(import.meta.dirname, 'shop-server.mjs')];
export const ALLOWED = { readOnly: true, allowSpeculative: true, replicaLagMs: 0 };
/** Guesses from the first session, and goes on guessing however the tests mistreat it. */
export const POLICY = { ...SHOP_RULES, threshold: 0.3, timeoutMs: 30_000, maxAgeMs: 60_000, learnOnline: false };
export const ERAS = ['legacy', 'modern'] as const;
export type Era = (typeof ERAS)[number];

/** A loopback server for the length of one test. */
export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function folderWith(files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(join(tmpdir(), 'forerun-config-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The shop over Streamable HTTP, with sessions for the clients that want them. */
export async function serveShop(guessesFile?: string) {
  const { state, serverFor } = createShop(guessesFile);
  const stateless = createMcpHandler(serverFor, { legacy: 'reject' });
  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();
  const heard: Headers[] = [];
  async function answer(request: Request) {
    heard.push(request.headers);
    if (!(await isLegacyRequest(request))) return stateless.fetch(request);
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    await serverFor({ era: 'legacy' }).connect(transport);
    return transport.handleRequest(request);
  }
  return {
    url: `${await listen(getRequestListener(answer, { overrideGlobalObjects: false }))}/mcp`,
    state,
    heard,
    sessions,
  };
}

/** Forerun with this config file, and with the shop's rules, so that it guesses from the first session. */
export async function startGateway(config: object, options: TestOptions = {}) {
  const FORERUN_CONFIG = join(folderWith({ 'config.json': JSON.stringify(config) }), 'config.json');
  const server = await startTestServer({ ...options, env: { ...options.env, FORERUN_CONFIG } });
  onTestFinished(() => server.close());
  await server.runtime.store.policy.seed('default', POLICY);
  await server.runtime.policyChanged('default');
  const { headers } = await createKey(server, ['gateway']);
  let ready = 0;
  server.runtime.subscribe((_, { type }) => void (type === 'speculation.ready' && ready++));
  return { ...server, headers, guessIsReady: () => vi.waitFor(() => expect(ready).toBeGreaterThan(0), 20_000) };
}

export const overHttp = (url: string, headers: Record<string, string>) =>
  new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });

/** The official client, with a person behind it who says yes. */
export async function connect(transport: Transport, era: Era) {
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: { elicitation: {} },
      versionNegotiation: { mode: era === 'modern' ? { pin: '2026-07-28' } : 'legacy' },
    },
  );
  const prompts: unknown[] = [];
  client.setRequestHandler(
    'elicitation/create',
    ({ params }) => (prompts.push(params), { action: 'accept', content: { ok: true } }),
  );
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name: string, args = {}, more = {}, options = {}) => {
    const { content } = await client.callTool({ name, arguments: args, ...more }, options);
    return JSON.parse((content[0] as { text: string }).text);
  };
  return { client, prompts, call };
}

/** The shop as a plain HTTP API, and the connector for it. */
export async function serveOrders(answer?: (path: string) => object) {
  const state = { writes: 0, early: [] as string[] };
  const url = await listen(({ url: path = '', method, headers }, response) => {
    const [, kind, id] = path.split('/');
    const early = headers['x-agent-speculative'] === 'true';
    if (method === 'POST') state.writes++;
    if (early) state.early.push(id);
    response.statusCode = id === 'missing' ? 404 : 200;
    response.end(
      JSON.stringify(
        answer?.(path) ?? (kind === 'users' ? { order_id: `order-of-${id}` } : { writes: state.writes, early }),
      ),
    );
  });
  const tools = [
    { name: 'get_user', path: '/users/{user_id}' },
    { name: 'get_order', path: '/orders/{order_id}' },
    { name: 'cancel_order', method: 'POST', path: '/orders/{order_id}/cancel' },
  ];
  const settings = { get_user: ALLOWED, get_order: { ...ALLOWED, scopes: ['order:{order_id}'] } };
  const guessed = ({ order_id }: { order_id: string }) =>
    vi.waitFor(() => expect(state.early).toContain(order_id), 10_000);
  return { state, guessed, connector: { name: 'orders', kind: 'http', url, tools, settings } };
}

export function apiOf(url: string, headers: Record<string, string>) {
  const send = (method: string, path: string, body?: unknown) =>
    fetch(url + path, { method, headers, body: JSON.stringify(body) });
  return {
    send,
    open: async () => (await (await send('POST', '/v1/sessions')).json()).id as string,
    call: async (id: string, tool: string, args: object) =>
      JSON.parse((await (await send('POST', `/v1/sessions/${id}/call`, { tool, arguments: args })).json()).result),
  };
}
