import { log } from '../log';
import type { Runtime } from '../runtime';
import type { Auth } from './auth';
import { Keyring } from './keyring';

const keyrings = new WeakMap<Runtime, Keyring>();
const auths = new WeakMap<Runtime, Promise<Auth>>();

export function keyringOf(runtime: Runtime): Keyring {
  return keyrings.getOrInsertComputed(runtime, () => new Keyring(runtime.store.access));
}

/** Loaded at the first sign-in or cookie, since better-auth would add a quarter of a second to every start. */
export function authOf(runtime: Runtime): Promise<Auth> {
  return auths.getOrInsertComputed(runtime, () => {
    const { store, settings } = runtime;
    const auth = import('./auth').then(({ createAuth }) =>
      createAuth(store, settings.publicUrl, (why) => log.warn(why)),
    );
    auth.catch(() => auths.delete(runtime));
    return auth;
  });
}
