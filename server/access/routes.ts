import { Hono } from 'hono';
import { readJsonBytes } from '../http/body';
import type { AppEnv } from '../http/env';
import type { Runtime } from '../runtime';
import { CLIENT_ADDRESS_HEADER } from './credentials';
import { authOf } from './state';

const MAX_BYTES = 16_384;

/** The only doors to better-auth. Accounts are made and changed by the access router, which audits. */
const PATHS = ['/api/auth/sign-in/email', '/api/auth/sign-out', '/api/auth/change-password'];

export const accessRoutes = (runtime: Runtime) =>
  new Hono<AppEnv>().on('POST', PATHS, async (c) => {
    const headers = new Headers(c.req.raw.headers);
    headers.set(CLIENT_ADDRESS_HEADER, c.env.incoming.socket.remoteAddress ?? '');
    const body = (await readJsonBytes(c.env, MAX_BYTES)).toString();
    const auth = await authOf(runtime);
    return auth.handler(new Request(c.req.url, { method: 'POST', headers, body }));
  });
