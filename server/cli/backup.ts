import { resolve } from 'node:path';
import { ServerError } from '../errors';
import { readSettings } from '../settings';
import { backUp } from '../store/backup';

export function backup(folder: string) {
  const { dataDir, databaseUrl } = readSettings();
  if (databaseUrl) throw new ServerError('BAD_REQUEST', 'DATABASE_URL is set. Back PostgreSQL up with pg_dump.');
  backUp(dataDir, folder);
  console.log(`Backed up to ${resolve(folder)}. To restore, start Forerun with FORERUN_DATA_DIR set to a copy of it.`);
}
