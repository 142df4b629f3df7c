// One day of 100,000 calls goes through the store. Its sessions and rollups are then copied to earlier days in SQL,
// since storing ten million calls event by event takes too long. No query timed here reads an event's row.
import { openDb, type Db, type Dialect } from '../server/store/db';
import { createModules } from '../server/store/modules';
import { DAY, floorTo, HOUR, MINUTE } from '../server/store/stats/range';
import type { TestDatabase } from '../tests/support/databases';
import { withDatabase } from './operating/setup';
import { percentile, report, timeEach } from './report';
import { CALLS_PER_SESSION, traffic } from './traffic';

const SESSIONS_A_DAY = 10_000;
const BATCH = 10_000;
const RUNS = 20;
const SIZES = [
  { days: 10, atMost: 100 },
  { days: 100, atMost: 200 },
];
const today = floorTo(Date.now(), DAY);

/** Copies yesterday to the day `back` days before it. */
async function copyDay(db: Db, back: number) {
  const shift = back * DAY;
  await db.write(async (tx) => {
    await tx.$executeRawUnsafe(`INSERT INTO "AgentSession" SELECT "id" + ${back * SESSIONS_A_DAY}, "projectId",
      '${back}' || "key", '${back}' || "sessionId", "importId", "agent", "control", "startedAt" - ${shift}, "lastAt" - ${shift},
      "storedAt", "holder", "bytes", "tags", "search", "state" FROM "AgentSession" WHERE "id" <= ${SESSIONS_A_DAY}`);
    await tx.$executeRawUnsafe(`INSERT INTO "Rollup" SELECT "projectId", "grain", "agent", "bucket" - ${shift}, "tool", "sums"
      FROM "Rollup" WHERE "projectId" = 'default' AND "grain" IN (${HOUR}, ${DAY}) AND "bucket" >= ${today - DAY}`);
  });
}

async function timeQueries(db: Db, label: string, atMost: number) {
  const { stats, events } = createModules(db);
  // Ends that are not on the hour or the day make a query read the finer rollups too.
  const to = today - HOUR - 7 * MINUTE;
  const filters = [
    ...[6 * HOUR, DAY, 30 * DAY, 90 * DAY].map((span) => ({ from: to - span, to })),
    { from: to - 90 * DAY, to, agent: 'agent-1', tool: 'tool_7' },
  ];
  const month = { from: to - 30 * DAY, to, limit: 50 };
  const lists = [
    {},
    { tool: 'tool_7', outcome: 'discard:expired' },
    { search: 'nobody' },
    { outcome: 'auditsDiffered' },
  ];
  const queries = {
    overview: filters.map((filter) => () => stats.overview('default', filter)),
    'by tool': filters.map((filter) => () => stats.tools('default', filter)),
    advice: filters.map((filter) => () => stats.advice('default', filter)),
    'agents and tools': [() => stats.dimensions('default')],
    sessions: lists.map((filter) => () => events.list('default', { ...month, ...filter })),
  };
  for (const [name, variants] of Object.entries(queries)) {
    let worst = 0;
    for (const query of variants) {
      await query();
      worst = Math.max(worst, percentile(await timeEach(RUNS, query), 0.949));
    }
    report(`${label}, ${name}, p95 of the slowest filter`, worst, 'ms', { atMost });
  }
}

async function measure(dialect: Dialect, database: TestDatabase) {
  const db = await openDb(database);
  try {
    const store = createModules(db).events;
    const day = traffic({ sessions: SESSIONS_A_DAY, from: today - DAY, to: today - 2 * MINUTE });
    while (day.length) await store.append('default', day.splice(0, BATCH));
    let stored = 1;
    for (const { days, atMost } of SIZES) {
      while (stored < days) await copyDay(db, stored++);
      if (dialect === 'postgresql') await db.write((tx) => tx.$executeRawUnsafe('ANALYZE'));
      await timeQueries(db, `${dialect}, ${(days * SESSIONS_A_DAY * CALLS_PER_SESSION) / 1e6} million calls`, atMost);
    }
  } finally {
    await db.close();
    await database.remove();
  }
}

for (const dialect of ['sqlite', 'postgresql'] as const)
  await withDatabase(dialect, (database) => measure(dialect, database));
