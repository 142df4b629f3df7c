import { messageOf } from '@forerun/engine/events';
import { ServerError } from '../errors';
import type { Prisma } from './generated/sqlite/client';

export type Dialect = 'sqlite' | 'postgresql';

/** Both generated clients have this shape. SQLite's is the type, as it offers only what both can do. */
export type Tx = Prisma.TransactionClient;

export interface Db {
  dialect: Dialect;
  /** For reads only. It sees what has been committed. */
  read: Tx;
  /**
   * A transaction, on disk once it resolves. Only one runs at a time, over all processes, so what it read is still so
   * when it writes. Never start one inside another.
   */
  write<Result>(run: (tx: Tx) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export interface DbLocation {
  dataDir: string;
  databaseUrl?: string;
}

export const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 120_000 };

/** How SQLite and PostgreSQL say that the disk will not take a write. */
const DISK_FAULT = /disk is full|disk I\/O error|No space left on device/;

function explainDiskFault(cause: unknown): never {
  const fault = cause instanceof ServerError ? undefined : DISK_FAULT.exec(messageOf(cause))?.[0];
  if (!fault) throw cause;
  throw new ServerError(
    'SERVICE_UNAVAILABLE',
    `This was not saved (${fault}). Check the space on the database's disk.`,
    {
      cause,
    },
  );
}

/** Migrates the database and connects. Only the driver in use is loaded. */
export async function openDb({ dataDir, databaseUrl }: DbLocation): Promise<Db> {
  const db = databaseUrl
    ? await (await import('./postgresql')).openPostgresql(databaseUrl)
    : await (await import('./sqlite')).openSqlite(dataDir);
  return { ...db, write: (run) => db.write(run).catch(explainDiskFault) };
}
