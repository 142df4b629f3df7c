import type { KeyScope, Role } from '../../server/access/roles';
import type { Runtime } from '../../server/runtime';

export const TEST_PASSWORD = 'correct horse battery';

interface Server {
  url: string;
  runtime: Pick<Runtime, 'store'>;
}

/** Follows a one-time link as a browser would, and returns the headers of the signed-in user. */
export async function acceptInvitation(url: string, token: string, email = 'admin@example.com') {
  const response = await fetch(`${url}/api/trpc/access.acceptInvitation`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ token, name: email.split('@')[0], email, password: TEST_PASSWORD }),
  });
  if (!response.ok) throw new Error(`Could not sign in: ${await response.text()}`);
  return { cookie: response.headers.getSetCookie()[0]!.split(';')[0]! };
}

/** The headers of ROLE@example.com. Signing the same user in again ends their earlier session. */
export async function signIn(server: Server, role: Role = 'admin', email = `${role}@example.com`) {
  const { access } = server.runtime.store;
  if (role !== 'admin' && !(await access.hasUsers())) await signIn(server);
  return acceptInvitation(server.url, await access.invite(email, role, 'test'), email);
}

/** A new API key, and the headers that present it. */
export async function createKey({ runtime }: Pick<Server, 'runtime'>, scopes: KeyScope[], projectId = 'default') {
  const { id, secret } = await runtime.store.access.createKey({ projectId, name: scopes.join(' '), scopes }, 'test');
  return { id, secret, headers: { authorization: `Bearer ${secret}` } };
}
