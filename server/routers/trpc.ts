import type { IncomingMessage } from 'node:http';
import { initTRPC, TRPCError } from '@trpc/server';
import { z } from 'zod';
import { authorise } from '../access/caller';
import type { Role } from '../access/roles';
import { whileAllowed } from '../access/stream';
import { refusalOf } from '../errors';
import type { Services } from '../http/services';
import type { Runtime } from '../runtime';

export interface Context {
  runtime: Runtime;
  services: Services;
  request: Request;
  incoming: IncomingMessage;
  resHeaders: Headers;
}

const t = initTRPC
  .context<Context>()
  .meta<{ role: Role }>()
  .create({
    isDev: false,
    // Pings keep a proxy from closing a quiet stream.
    sse: { ping: { enabled: true, intervalMs: 10_000 }, client: { reconnectAfterInactivityMs: 25_000 } },
    errorFormatter({ shape, error }) {
      if (error.cause instanceof z.ZodError) return { ...shape, message: z.prettifyError(error.cause) };
      const isFault = error.code === 'INTERNAL_SERVER_ERROR' && !refusalOf(error.cause);
      return isFault ? { ...shape, message: "The request failed. The server's log says why." } : shape;
    },
  });

export const router = t.router;

function rethrowForClient(error: unknown): never {
  const refusal = refusalOf(error);
  throw refusal ? new TRPCError({ code: refusal.code, message: refusal.message }) : error;
}

export const publicProcedure = t.procedure.use(async ({ next }) => {
  const result = await next();
  if (!result.ok && refusalOf(result.error.cause)) rethrowForClient(result.error.cause);
  return result;
});

/** The role is also the procedure's meta, which is how a test finds one that has no guard. */
const needing = (role: Role) =>
  publicProcedure.meta({ role }).use(async ({ ctx, path, type, getRawInput, next }) => {
    const { projectId } = ((await getRawInput()) ?? {}) as { projectId?: unknown };
    const check = () => authorise(ctx.runtime, ctx.request, { role, area: path.split('.')[0]!, projectId });
    const result = await next({ ctx: await check().catch(rethrowForClient) });
    if (type !== 'subscription' || !result.ok) return result;
    return {
      ...result,
      data: whileAllowed(result.data as AsyncIterable<unknown>, check, rethrowForClient),
    };
  });

export const viewerProcedure = needing('viewer');
export const operatorProcedure = needing('operator');
export const adminProcedure = needing('admin');
