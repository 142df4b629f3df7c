import { execFileSync } from 'node:child_process';
import { postgresFolder, startPostgres } from '../../scripts/steps/postgres.js';
import type { Dialect } from '../../server/store/db';
import { createDatabase, type TestDatabase } from '../../tests/support/databases';

export const NAMES = { sqlite: 'SQLite', postgresql: 'PostgreSQL' };

/** Runs `measure` on a new database. PostgreSQL is a server of its own, with its default settings. */
export async function withDatabase(dialect: Dialect, measure: (database: TestDatabase) => Promise<void>) {
  if (dialect === 'postgresql' && !postgresFolder) return console.log('  PostgreSQL is not installed: skipped.');
  const postgres = dialect === 'postgresql' ? await startPostgres() : undefined;
  try {
    await measure(await createDatabase(dialect, postgres?.url));
  } finally {
    await postgres?.remove();
  }
}

/** A process's resident memory, threads included. */
export const residentMb = (pid: number) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
