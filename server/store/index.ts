import { messageOf } from '@forerun/engine/events';
import { refusalOf, ServerError } from '../errors';
import { log } from '../log';
import { proxyOf, startThread, type Thread } from '../threads';
import type { DbLocation } from './db';
import type { Store } from './modules';
import type { StoreThread } from './worker';

export type { Store };

/** Opens the store in a thread of its own, since SQLite blocks the one that calls it. */
export async function openStore({ dataDir, databaseUrl }: DbLocation) {
  let running: Promise<Thread<StoreThread>> | undefined;

  async function start() {
    const thread = startThread<StoreThread>('store');
    void thread.exited.then((fault) => {
      if (!fault) return;
      log.error(fault, 'The store will start again.');
      running = undefined;
    });
    try {
      await thread.api.open({ dataDir, databaseUrl });
      return thread;
    } catch (error) {
      await thread.stop();
      running = undefined;
      const place = databaseUrl ? 'at DATABASE_URL' : `in ${dataDir}`;
      throw (
        refusalOf(error) ??
        new ServerError('SERVICE_UNAVAILABLE', `Cannot open the database ${place}: ${messageOf(error)}`)
      );
    }
  }

  await (running = start());
  return {
    store: proxyOf<Store>(async (path, args) => (await (running ??= start())).call(['store', ...path], args)),
    close: async () => {
      const thread = await running;
      try {
        await thread?.api.close();
      } finally {
        await thread?.stop();
      }
    },
  };
}
