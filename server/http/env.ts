import type { HttpBindings } from '@hono/node-server';
import type { Runtime } from '../runtime';
import type { Services } from './services';

/** For `new Hono<AppEnv>()`. */
export interface AppEnv {
  Bindings: HttpBindings;
  Variables: { runtime: Runtime; services: Services };
}
