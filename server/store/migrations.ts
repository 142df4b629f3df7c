import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ServerError } from '../errors';
import { packageRoot } from '../paths';
import type { Dialect } from './db';

export interface AppliedMigration {
  name: string;
  checksum: string;
}

export const CREATE_HISTORY =
  'CREATE TABLE IF NOT EXISTS "_migrations" (name TEXT PRIMARY KEY, checksum TEXT NOT NULL)';
export const READ_HISTORY = 'SELECT name, checksum FROM "_migrations"';

export const migrationsFolder = (dialect: Dialect) => join(packageRoot, 'prisma/migrations', dialect);

export function readMigrations(dialect: Dialect) {
  const folder = migrationsFolder(dialect);
  return readdirSync(folder)
    .filter((name) => name.endsWith('.sql'))
    .sort()
    .map((name) => {
      // Git may check the files out with either line ending.
      const sql = readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n');
      return { name, sql, checksum: hash('sha256', sql) };
    });
}

/** The migrations still to apply. Refuses a database whose history is not the start of ours. */
export function pendingMigrations(dialect: Dialect, applied: AppliedMigration[]) {
  const known = readMigrations(dialect);
  for (const { name, checksum } of applied) {
    const ours = known.find((migration) => migration.name === name);
    if (ours?.checksum === checksum) continue;
    const cause = ours
      ? `Its migration ${name} differs from the one in this version.`
      : `It comes from a newer version of Forerun (migration ${name}). Upgrade Forerun to open it.`;
    throw new ServerError('PRECONDITION_FAILED', `The database was left untouched. ${cause}`);
  }
  return known.filter(({ name }) => !applied.some((migration) => migration.name === name));
}
