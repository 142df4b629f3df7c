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

/** Migrates the database and connects. Only the driver in use is loaded. */
export async function openDb({ dataDir, databaseUrl }: DbLocation): Promise<Db> {
  return databaseUrl
    ? (await import('./postgresql')).openPostgresql(databaseUrl)
    : (await import('./sqlite')).openSqlite(dataDir);
}
