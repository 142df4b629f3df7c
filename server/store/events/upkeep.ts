import { setImmediate } from 'node:timers/promises';
import type { Db } from '../db';
import { DAY, HOUR, MINUTE, MINUTES_KEPT_MS } from '../stats/range';
import { openBatch } from './batch';
import { parseState } from './session-state';

/** Upkeep goes by this many sessions a transaction, so that live events are stored in between. */
const SLICE = 200;
const SILENCE_MS = HOUR;
const RETRIES_KNOWN_MS = DAY;

type Where = NonNullable<Parameters<Db['read']['agentSession']['findMany']>[0]>['where'];

/** Closes the sessions of instances that are gone, and any that have long been silent. Says how many. */
export async function closeAbandoned(db: Db, liveInstanceIds: string[]) {
  const where: Where = {
    // `gte: ''` is "not null" in a form that both databases answer from the index.
    holder: { gte: '' },
    OR: [{ holder: { notIn: ['', ...liveInstanceIds] } }, { storedAt: { lt: Date.now() - SILENCE_MS } }],
  };
  let closed = 0;
  for (;;) {
    const first = await db.read.agentSession.findFirst({ where, select: { id: true }, orderBy: { holder: 'asc' } });
    if (!first) return closed;
    closed += await db.write(async (tx) => {
      const rows = await tx.agentSession.findMany({ where, take: SLICE, orderBy: { holder: 'asc' } });
      for (const projectId of new Set(rows.map((row) => row.projectId))) {
        const batch = openBatch(tx, db.dialect, projectId);
        for (const row of rows) if (row.projectId === projectId) batch.draft(parseState(row), row).abandon();
        await batch.save('');
      }
      return rows.length;
    });
  }
}

/** Deletes sessions that match, oldest first, until `bytes` are freed. Rollups stay. Says how many went. */
export async function removeSessions(db: Db, where: Where, bytes = Infinity) {
  let removed = 0;
  for (let left = bytes, more = true; more;) {
    more = await db.write(async (tx) => {
      const select = { id: true, projectId: true, bytes: true };
      const orderBy = [{ [where?.importId ? 'startedAt' : 'storedAt']: 'asc' as const }, { id: 'asc' as const }];
      const ids: number[] = [];
      const freed = new Map<string, number>();
      for (const row of await tx.agentSession.findMany({ where, select, orderBy, take: SLICE })) {
        if (left <= 0) break;
        left -= row.bytes;
        ids.push(row.id);
        freed.set(row.projectId, (freed.get(row.projectId) ?? 0) + row.bytes);
      }
      await tx.agentEvent.deleteMany({ where: { session: { in: ids } } });
      await tx.agentSession.deleteMany({ where: { id: { in: ids } } });
      for (const [projectId, decrement] of freed) {
        await tx.eventLog.update({ where: { projectId }, data: { bytes: { decrement } } });
      }
      removed += ids.length;
      return ids.length === SLICE;
    });
    // SQLite never leaves the thread, so without this no other request would get a turn.
    await setImmediate();
  }
  return removed;
}

export interface Retention {
  days: number;
  /** Of sessions and their events, over all projects. */
  bytes: number;
}

/** A running session is never removed: its open speculations could then not be closed. */
export async function retain(db: Db, { days, bytes }: Retention) {
  const now = Date.now();
  const logs = () => db.read.eventLog.findMany();
  const byAge = await removeSessions(db, { NOT: { holder: { not: null } }, storedAt: { lt: now - days * DAY } });
  const excess = (await logs()).reduce((sum, log) => sum + log.bytes, -bytes);
  const bySize = excess > 0 ? await removeSessions(db, { NOT: { holder: { not: null } } }, excess) : 0;

  const projectId = { in: (await logs()).map((log) => log.projectId) };
  await db.write(async (tx) => {
    await tx.rollup.deleteMany({ where: { projectId, grain: MINUTE, bucket: { lt: now - MINUTES_KEPT_MS - HOUR } } });
    await tx.instanceWaste.deleteMany({ where: { projectId, minute: { lt: now - 2 * HOUR } } });
    await tx.eventBatch.deleteMany({ where: { storedAt: { lt: now - RETRIES_KNOWN_MS } } });
  });
  return byAge + bySize;
}
