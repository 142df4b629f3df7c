import { startThread } from '../threads';
import type { DbLocation } from './db';
import type { StoreThread } from './worker';

export type { Store } from './modules';

/** Opens the store in a thread of its own, since SQLite blocks the one that calls it. */
export async function openStore({ dataDir, databaseUrl }: DbLocation) {
  const thread = startThread<StoreThread>('store');
  await thread.api.open({ dataDir, databaseUrl }).catch(async (error: unknown) => {
    await thread.stop();
    throw error;
  });
  return {
    store: thread.api.store,
    close: () => thread.api.close().finally(() => thread.stop()),
  };
}
