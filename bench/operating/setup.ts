import { readFileSync } from 'node:fs';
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

/** A process's resident memory, threads included: now (`VmRSS`) or at its peak (`VmHWM`). Linux only. */
export function residentMb(pid: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS') {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}
