import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, beforeEach, vi } from 'vitest';
import type { Db, Dialect } from '../../server/store/db';
import { createEventsStore } from '../../server/store/events';
import { createStatsStore } from '../../server/store/stats';
import { openTestDb } from '../support';

export const NOON = Date.UTC(2030, 0, 15, 12);

/** One database for a suite, and a new project for each test. `Date` stands at noon. */
export function useStores(dialect: Dialect) {
  const stores = {} as {
    db: Db;
    project: string;
    events: ReturnType<typeof createEventsStore>;
    stats: ReturnType<typeof createStatsStore>;
  };
  beforeAll(async () => {
    const db = await openTestDb(dialect);
    Object.assign(stores, { db, events: createEventsStore(db), stats: createStatsStore(db) });
  });
  beforeEach(() => {
    stores.project = randomUUID();
    vi.useFakeTimers({ toFake: ['Date'], now: NOON });
  });
  afterEach(() => void vi.useRealTimers());
  afterAll(() => stores.db.close());
  return stores;
}
