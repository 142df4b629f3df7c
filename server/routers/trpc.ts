import type { IncomingMessage } from 'node:http';
import { initTRPC, TRPCError } from '@trpc/server';
import { z } from 'zod';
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

const t = initTRPC.context<Context>().create({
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

export const publicProcedure = t.procedure.use(async ({ next }) => {
  const result = await next();
  const refusal = result.ok ? undefined : refusalOf(result.error.cause);
  if (refusal) throw new TRPCError({ code: refusal.code, message: refusal.message });
  return result;
});

const local = publicProcedure.use(({ next }) => next({ ctx: { actor: 'local' } }));

export const viewerProcedure = local;
export const operatorProcedure = local;
export const adminProcedure = local;
