import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import type { Context } from 'hono';
import { admitsVisitor, userOf } from '../access/caller';
import { log } from '../log';
import { appRouter } from '../routers';
import { KB, MB, readJsonBytes } from './body';
import type { AppEnv } from './env';

const MAX_BODY_BYTES = 16 * MB;
const MAX_STRANGER_BYTES = 64 * KB;
const MAX_BATCH = 50;

/** The request with its body read. A procedure checks its caller only after that, so strangers get little room. */
async function bounded({ req, env, var: { runtime } }: Context<AppEnv>) {
  const { url, method, headers } = req.raw;
  if (method === 'GET' || method === 'HEAD') return req.raw;
  const mayBeLarge = !(Number(req.header('content-length')) <= MAX_STRANGER_BYTES);
  const isKnown = mayBeLarge && (admitsVisitor(runtime, req.raw) || (await userOf(runtime, req.raw)));
  // Asking Hono's request for its signal or its body before this would start a rival reader, which stalls the stream.
  const body = await readJsonBytes(env, isKnown ? MAX_BODY_BYTES : MAX_STRANGER_BYTES);
  return new Request(url, { method, headers, signal: req.raw.signal, body: body.length ? body.toString() : undefined });
}

export const serveTrpc = async (c: Context<AppEnv>) =>
  fetchRequestHandler({
    endpoint: '/api/trpc',
    req: await bounded(c),
    router: appRouter,
    maxBatchSize: MAX_BATCH,
    allowMethodOverride: true,
    createContext: ({ resHeaders }) => ({ ...c.var, request: c.req.raw, incoming: c.env.incoming, resHeaders }),
    onError: ({ error, path }) => error.code === 'INTERNAL_SERVER_ERROR' && log.error(error.cause ?? error, path),
  });
