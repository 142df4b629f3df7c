import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { PolicyInput, Tool } from '@forerun/engine';

/** Every shelf names the next, so that a declared rule makes a guess after each call. */
export const FOLLOW_SHELVES: PolicyInput = {
  learnOnline: false,
  transitions: [{ from: 'shelf', to: 'shelf', probability: 0.95 }],
  projections: [{ tool: 'shelf', argument: 'id', from: 'shelf', path: '$.next' }],
};

export const shelfOf = (id: string) => ({ next: `s${Number(id.slice(1)) + 1}` });

export const shelfTool = (handler: Tool['handler']): Tool => ({
  name: 'shelf',
  inputSchema: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
  readOnly: true,
  allowSpeculative: true,
  handler,
});

/** A loopback server that answers after `latencyMs`, or with 429 past `perSecond` (a bucket of half a second's calls). */
export async function startWarehouse({ latencyMs, perSecond = 1e9 }: { latencyMs: number; perSecond?: number }) {
  let [tokens, filledAt] = [perSecond / 2, performance.now()];
  const server = createServer((request, response) => {
    const now = performance.now();
    tokens = Math.min(perSecond / 2, tokens + ((now - filledAt) * perSecond) / 1000);
    filledAt = now;
    if (tokens < 1) return void response.writeHead(429).end();
    tokens--;
    setTimeout(() => response.end(JSON.stringify(shelfOf(request.url?.slice(1) ?? ''))), latencyMs);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    async ask({ id }: { id: string }, { signal }: { signal?: AbortSignal } = {}): Promise<unknown> {
      const response = await fetch(`http://127.0.0.1:${port}/${id}`, { signal });
      const body = await response.text();
      if (!response.ok) throw Object.assign(new Error('refused'), { status: response.status });
      return JSON.parse(body);
    },
    stop: () => server.close().closeAllConnections(),
  };
}
