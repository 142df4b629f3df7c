import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { diceOf } from '../dice';
import type { Conditions, Mode } from '../types';
import { operations } from './operations';
import type { RecordStore } from './records';

const MODE_LASTS_MS = 60_000;
const SLOWDOWN = 3;

/** One run of a job. It has its own copy of the data, and its seed fixes every latency. */
export interface Run {
  seed: number;
  speed: number;
}

export const latencyMs = (seed: number, tool: string, args: unknown) =>
  diceOf(seed).between(`latency ${tool} ${JSON.stringify(args)}`, 800, 1500);

/** The sample ERP, credit and tax services, over HTTP on loopback. */
export async function startServices(records: RecordStore) {
  const runs = new Map<string, Run & { realRequests: number }>();
  let set: Conditions = { mode: 'normal' };
  const conditions = (): Conditions => (Date.now() < (set.until ?? 0) ? set : { mode: 'normal' });

  const app = new Hono();
  app.onError((error, c) => c.text(error.message, error instanceof HTTPException ? error.status : 500));
  for (const [name, operation] of operations) {
    app.on(operation.writes ? 'POST' : 'GET', `/${operation.service}/${name}`, async (c) => {
      const token = c.req.header('authorization')?.replace('Bearer ', '') ?? '';
      const run = runs.get(token);
      if (!run) return c.text('No run has this token.', 401);
      const args = operation.input.safeParse(operation.writes ? await c.req.json() : c.req.query());
      if (!args.success) return c.text(z.prettifyError(args.error), 400);

      const speculative = c.req.header('x-agent-speculative') === 'true';
      const { mode } = conditions();
      // Like a real service under load, it sheds prefetches first.
      if (mode === 'overloaded' && (speculative || ++run.realRequests % 4 === 0)) {
        return c.text('Too many requests.', 429, { 'Retry-After': '5' });
      }
      const waitMs = (latencyMs(run.seed, name, args.data) * (mode === 'slow' ? SLOWDOWN : 1)) / run.speed;
      await sleep(waitMs, undefined, { signal: c.req.raw.signal });
      return c.json(operation.answer((speculative ? records.readOnly : records.primary)(token), args.data));
    });
  }

  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false }) as Server;
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    conditions,
    /** Every visitor shares the services, so they recover by themselves. */
    setMode(mode: Mode) {
      set = mode === 'normal' ? { mode } : { mode, until: Date.now() + MODE_LASTS_MS };
    },
    /** The token is the run's credential, and selects its copy of the data. */
    admit(run: Run) {
      const token = randomUUID();
      runs.set(token, { ...run, realRequests: 0 });
      return { token, leave: () => void (runs.delete(token) && records.forget(token)) };
    },
    async stop() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

export type Services = Awaited<ReturnType<typeof startServices>>;
