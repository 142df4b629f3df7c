import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import Database from 'better-sqlite3';
import { ServerError } from '../errors';
import { sqliteFile } from './sqlite';

/** Copies a data folder as it is at one moment, while it may be in use. The copy is a data folder too. */
export function backUp(dataDir: string, target: string) {
  const source = sqliteFile(dataDir);
  if (!existsSync(source)) throw new ServerError('NOT_FOUND', `There is no database in ${dataDir}.`);
  if (existsSync(target) && readdirSync(target).length) {
    throw new ServerError('CONFLICT', `${target} is not empty. Name a new folder.`);
  }
  mkdirSync(target, { recursive: true, mode: 0o700 });

  for (const entry of readdirSync(dataDir, { withFileTypes: true })) {
    if (entry.isFile() && !entry.name.startsWith(basename(source)))
      cpSync(join(dataDir, entry.name), join(target, entry.name));
  }
  // An interrupted backup must not look like a finished one.
  const partial = join(target, 'partial');
  const database = new Database(source, { fileMustExist: true });
  try {
    database.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, sqliteFile(target));
  } finally {
    database.close();
    rmSync(partial, { force: true });
  }
}
