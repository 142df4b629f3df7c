import { serveThread } from '../threads';
import { openDb, type Db, type DbLocation } from './db';
import { createModules, type Store } from './modules';

let db: Db | undefined;

const api = {
  store: {} as Store,
  async open(location: DbLocation) {
    db = await openDb(location);
    api.store = createModules(db);
    await api.store.projects.seed();
  },
  close: async () => db?.close(),
};

export type StoreThread = typeof api;

serveThread(api);
