import { overlaps, type Write, type WriteLedger } from '@forerun/engine';
import { createPool } from './pool';

/** A speculation older than this cannot be checked, and so is a miss. */
const KEEP_MS = 15 * 60_000;
const TIMEOUT_MS = 1000;
const MAX_WRITES_CHECKED = 2000;
const MAX_UNSENT = 10_000;

// One clock, the database's, so that the instances' clocks need not agree.
const NOW = '(extract(epoch FROM clock_timestamp()) * 1000)::float8';

// Others see the row without waiting for the disk. A crash that loses it also makes every instance drop its speculations.
const ENTER = `INSERT INTO "LedgerWrite" (id, "projectId", "instanceId", body, "endedAt")
  SELECT $1, $2, $3, $4, CASE WHEN $5 THEN ${NOW} END WHERE set_config('synchronous_commit', 'off', true) = 'off'
  ON CONFLICT (id) DO UPDATE SET "endedAt" = coalesce(excluded."endedAt", "LedgerWrite"."endedAt")`;

const RECENT = `SELECT body, coalesce(${NOW} - "endedAt", 0) AS "ageMs" FROM "LedgerWrite"
  WHERE "projectId" = $1 AND "instanceId" <> $2 AND ("endedAt" IS NULL OR "endedAt" >= (SELECT ${NOW} - $3))
  ORDER BY "endedAt" DESC NULLS FIRST LIMIT ${MAX_WRITES_CHECKED}`;

const TIDY = `DELETE FROM "LedgerWrite" WHERE "endedAt" < (SELECT ${NOW} - ${KEEP_MS});
  UPDATE "LedgerWrite" SET "endedAt" = ${NOW} WHERE "endedAt" IS NULL AND "instanceId" NOT IN (SELECT id FROM "Instance")`;

interface Entry {
  projectId: string;
  write: Write;
  ended: boolean;
}

/**
 * The writes of all instances on one PostgreSQL. It has connections of its own, on the main thread: a call waits for
 * it, and must not queue behind a batch of events.
 */
export async function openLedger(url: string, instanceId: string) {
  const timeouts = { connectionTimeoutMillis: TIMEOUT_MS, query_timeout: TIMEOUT_MS, idleTimeoutMillis: 0 };
  const pool = createPool(url, { max: 4, ...timeouts });
  const unsent = new Set<Entry>();
  // Connecting takes much of the time that a call will wait.
  await Promise.allSettled([1, 2, 3].map(() => pool.query(RECENT, ['', instanceId, 0])));

  async function enter(entry: Entry) {
    const { projectId, write, ended } = entry;
    try {
      await pool.query(ENTER, [
        `${instanceId}/${projectId}/${write.id}`,
        projectId,
        instanceId,
        JSON.stringify(write),
        ended,
      ]);
      unsent.delete(entry);
    } catch (error) {
      if (unsent.size < MAX_UNSENT) unsent.add(entry);
      throw error;
    }
  }

  const of = (projectId: string): WriteLedger => ({
    begin: (write) => enter({ projectId, write, ended: false }),
    end: (write) => enter({ projectId, write, ended: true }),
    async conflict(scope, withinMs) {
      const asked = performance.now();
      const { rows } = await pool.query<{ body: string; ageMs: number }>(RECENT, [
        projectId,
        instanceId,
        withinMs + TIMEOUT_MS,
      ]);
      // The database measured the ages at some moment since we asked.
      const windowMs = withinMs + performance.now() - asked;
      const writes = rows.filter(({ ageMs }) => ageMs <= windowMs).map(({ body }) => JSON.parse(body) as Write);
      const found = writes.find((write) => overlaps(write.scope, scope));
      if (found) return { tool: found.tool, sessionId: found.sessionId };
      if (writes.length === MAX_WRITES_CHECKED || windowMs > Math.min(KEEP_MS, withinMs + TIMEOUT_MS)) {
        throw new Error('The ledger cannot vouch for so long a stretch.');
      }
      return undefined;
    },
  });

  return {
    of,
    /** Enters what the database missed while it was away, ends dead instances' writes, and forgets old ones. */
    async tidy() {
      for (const entry of unsent) await enter(entry);
      await pool.query(TIDY);
    },
    close: () => pool.end(),
  };
}

export type Ledger = Awaited<ReturnType<typeof openLedger>>;
