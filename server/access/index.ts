import type { Context, MiddlewareHandler } from 'hono';
import { ServerError } from '../errors';
import type { AppEnv } from '../http/env';
import type { Runtime } from '../runtime';
import type { ApiKey } from '../store/access/keys';
import { authorise } from './caller';
import { invitationPath } from './credentials';
import type { KeyScope, Role } from './roles';
import { keyringOf } from './state';

export type { ApiKey, KeyScope, Role };

export type KeyEnv = AppEnv & { Variables: { key: ApiKey } };
export type UserEnv = AppEnv & { Variables: { actor: string } };

/** Guards an endpoint for people. Name the project `projectId`, in the path or the query. */
export const requireRole =
  (role: Role): MiddlewareHandler<UserEnv> =>
  async (c, next) => {
    const projectId = c.req.param('projectId') ?? c.req.query('projectId');
    const { actor } = await authorise(c.var.runtime, c.req.raw, {
      role,
      area: c.req.path.split('/')[2] ?? '',
      projectId,
    });
    c.set('actor', actor);
    await next();
  };

/** The key that a request carries, or a refusal. */
export async function presentedKey(c: Context<KeyEnv>, scope: KeyScope): Promise<ApiKey> {
  const secret = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
  const key = secret ? await keyringOf(c.var.runtime).find(secret) : undefined;
  if (!key) {
    c.header('WWW-Authenticate', 'Bearer');
    const help = `Send "Authorization: Bearer KEY", with a key from the Access screen that has the ${scope} scope.`;
    throw new ServerError('UNAUTHORIZED', secret ? `This API key is unknown or revoked. ${help}` : help);
  }
  if (!key.scopes.includes(scope))
    throw new ServerError('FORBIDDEN', `The key "${key.name}" lacks the ${scope} scope.`);
  return key;
}

/** Guards an endpoint for programs. The key decides the project. */
export const requireKey =
  (scope: KeyScope): MiddlewareHandler<KeyEnv> =>
  async (c, next) => {
    c.set('key', await presentedKey(c, scope));
    await next();
  };

/** The one-time link that creates the admin, for as long as there is no user. */
export async function firstAdminLink({ store, settings }: Runtime, url: string): Promise<string | undefined> {
  const token = await store.access.inviteFirstAdmin();
  return token && (settings.publicUrl ?? url) + invitationPath(token);
}
