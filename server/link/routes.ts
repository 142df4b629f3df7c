import type { IncomingMessage } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { redactEvent, toolPolicySchema } from '@forerun/engine';
import type { Receipt } from '@forerun/engine/console';
import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { z } from 'zod';
import { presentedKey, requireKey, type KeyEnv } from '../access';
import { MB, readJsonBytes } from '../http/body';
import { parseInput } from '../http/input';
import { log } from '../log';
import type { Runtime } from '../runtime';
import { breakerState, siftEvents } from './event-schema';
import { learnFromEnded } from './lessons';
import { createOrderBook } from './orders';

export const LINK_SOURCE = 'link';

const WAIT_MS = 20_000;
const LOOK_EVERY_MS = 100;
const MAX_TOOLS = 5000;
const MAX_BODY_BYTES = 8 * MB;

const name = z
  .string()
  .min(1)
  .max(256)
  .refine((text) => !text.includes('\0'), 'A name cannot hold a NUL.');
const policyVersion = z.int32().min(0).optional();

const declaration = z.object({
  ...toolPolicySchema.omit({ grantedFor: true }).shape,
  name,
  description: z.string(),
  schema: z.record(z.string(), z.unknown()).optional(),
  upstream: z.string().optional(),
  suggestsReadOnly: z.boolean().optional(),
  identity: name,
  allowedByPolicy: z.boolean().optional(),
});

const health = z.object({
  tool: name,
  state: breakerState,
  cause: z.string().optional(),
  inFlightLimit: z.number(),
  baselineMs: z.number().optional(),
});

const presence = z.object({
  id: name,
  name,
  policyVersion,
  dropped: z.int().min(0),
  health: z.array(health).max(MAX_TOOLS),
  tools: z.array(declaration).max(MAX_TOOLS).optional(),
});

const batch = z.object({
  batchId: name,
  policyVersion,
  events: z.array(z.record(z.string(), z.unknown())).max(10_000),
});

const readBody = async <Schema extends z.ZodType>(bindings: HttpBindings, schema: Schema) =>
  parseInput(await readJsonBytes(bindings, MAX_BODY_BYTES), schema);

/** False once the client has gone or the server is closing, so that no wait holds up a shutdown. */
const isWanted = ({ socket }: IncomingMessage) => !socket.destroyed && socket.server?.listening;

/** The server's side of `forerunConsole`. */
export function linkRoutes(runtime: Runtime) {
  const standingOf = createOrderBook(runtime);
  return new Hono<KeyEnv>()
    .basePath('/v1/link')
    .use(requireKey('link'))

    .post('/orders', async (c) => {
      const { revision } = await readBody(c.env, z.object({ revision: name.optional() }));
      const deadline = performance.now() + WAIT_MS;
      for (;;) {
        const { orders } = await standingOf(c.var.key.projectId);
        if (orders.revision !== revision || performance.now() > deadline || !isWanted(c.env.incoming)) {
          await presentedKey(c, 'link');
          return c.json(orders);
        }
        await delay(LOOK_EVERY_MS);
      }
    })

    .post('/presence', async (c) => {
      const { tools, ...engine } = await readBody(c.env, presence);
      if (tools) await runtime.store.tools.add(c.var.key.projectId, LINK_SOURCE, tools);
      await runtime.store.tools.sawEngine(c.var.key.projectId, engine);
      return c.json({});
    })

    .post('/events', async (c) => {
      const { projectId } = c.var.key;
      const { batchId, policyVersion, events: sent } = await readBody(c.env, batch);
      const { events, ...receipt } = siftEvents(sent);
      const { orders, policy } = await standingOf(projectId);
      // Events captured before the engine had the present policy have not met its redaction rules.
      const safe = policyVersion === orders.policyVersion ? events : events.map((event) => redactEvent(event, policy));
      const isNew = await runtime.project(projectId).record(safe, { batchId: `link:${batchId}` });
      if (isNew)
        learnFromEnded(runtime, projectId, safe).catch((error) => log.warn(error, 'A linked session was not learned.'));
      return c.json(receipt satisfies Receipt);
    });
}
