import { PrismaPg } from '@prisma/adapter-pg';
import { Mutex } from 'async-mutex';
import type { Pool, PoolClient } from 'pg';
import { ServerError } from '../errors';
import { TRANSACTION_LIMITS, type Db } from './db';
import { PrismaClient } from './generated/postgresql/client';
import type { PrismaClient as SharedClient } from './generated/sqlite/client';
import { CREATE_HISTORY, pendingMigrations, READ_HISTORY, type AppliedMigration } from './migrations';
import { createPool } from './pool';

// An instance that hangs inside a transaction loses the lock, so that the others can go on.
const TAKE_WRITE_LOCK = `SELECT set_config('idle_in_transaction_session_timeout', '20s', true),
  pg_advisory_xact_lock(hashtext('forerun'))::text`;

const OTHER_TABLE = `SELECT relname AS name FROM pg_class
  WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND relname <> '_migrations'
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e') LIMIT 1`;

/** Many programs read DATABASE_URL, so it may have been meant for another. */
async function assertEmpty(client: PoolClient) {
  const [other] = (await client.query<{ name: string }>(OTHER_TABLE)).rows;
  if (!other) return;
  const cause = `The database at DATABASE_URL holds another program's tables, such as "${other.name}", and was left untouched.`;
  throw new ServerError(
    'PRECONDITION_FAILED',
    `${cause} Give Forerun an empty one, or unset DATABASE_URL to use SQLite.`,
  );
}

async function migrate(pool: Pool) {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; ${TAKE_WRITE_LOCK}; ${CREATE_HISTORY}`);
    const { rows } = await client.query<AppliedMigration>(READ_HISTORY);
    if (!rows.length) await assertEmpty(client);
    for (const { name, sql, checksum } of pendingMigrations('postgresql', rows)) {
      await client.query(sql);
      await client.query('INSERT INTO "_migrations" VALUES ($1, $2)', [name, checksum]);
    }
    await client.query('COMMIT');
  } finally {
    // Closing the connection rolls back whatever was not committed.
    client.release(true);
  }
}

export async function openPostgresql(url: string): Promise<Db> {
  const pool = createPool(url, { max: 6, connectionTimeoutMillis: 10_000, query_timeout: TRANSACTION_LIMITS.timeout });
  await migrate(pool);
  const client = new PrismaClient({ adapter: new PrismaPg(pool) }) as unknown as SharedClient;
  // Waiting here, rather than at the lock, leaves the pool's connections to readers.
  const turn = new Mutex();

  return {
    dialect: 'postgresql',
    read: client,
    write: (run) =>
      turn.runExclusive(() =>
        client.$transaction(async (tx) => {
          await tx.$queryRawUnsafe(TAKE_WRITE_LOCK);
          return run(tx);
        }, TRANSACTION_LIMITS),
      ),
    close: () =>
      turn.runExclusive(async () => {
        await client.$disconnect();
        await pool.end();
      }),
  };
}
