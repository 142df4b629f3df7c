import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { Mutex } from 'async-mutex';
import Database from 'better-sqlite3';
import { TRANSACTION_LIMITS, type Db } from './db';
import { PrismaClient } from './generated/sqlite/client';
import { CREATE_HISTORY, pendingMigrations, READ_HISTORY, type AppliedMigration } from './migrations';

const BUSY_TIMEOUT_MS = 15_000;

export const sqliteFile = (dataDir: string) => join(dataDir, 'forerun.db');

function migrate(file: string) {
  const connection = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  const pending = () => {
    const begun = connection.prepare(`SELECT 1 FROM sqlite_master WHERE name = '_migrations'`).get();
    return pendingMigrations('sqlite', begun ? connection.prepare<[], AppliedMigration>(READ_HISTORY).all() : []);
  };
  try {
    const isBehind = pending().length > 0;
    // Lets retention hand pages back to the file system. It can be set only before the first table.
    if (isBehind) connection.pragma('auto_vacuum = FULL');
    connection.pragma('journal_mode = WAL');
    if (!isBehind) return;
    // A migration may rebuild a table, which must not cascade.
    connection.pragma('foreign_keys = OFF');
    connection
      .transaction(() => {
        connection.exec(CREATE_HISTORY);
        for (const { name, sql, checksum } of pending()) {
          connection.exec(sql).prepare('INSERT INTO "_migrations" VALUES (?, ?)').run(name, checksum);
        }
      })
      .immediate();
  } finally {
    connection.close();
  }
}

export async function openSqlite(dataDir: string): Promise<Db> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const url = sqliteFile(dataDir);
  migrate(url);

  // The adapter has one connection, where a read would see an open transaction and a write be rolled back with it.
  const connect = () => new PrismaClient({ adapter: new PrismaBetterSqlite3({ url, timeout: BUSY_TIMEOUT_MS }) });
  const [reader, writer] = [connect(), connect()];
  await reader.$executeRaw`PRAGMA query_only = ON`;
  await writer.$executeRaw`PRAGMA synchronous = FULL`;
  await writer.$queryRaw`PRAGMA journal_size_limit = 67108864`;
  const turn = new Mutex();

  return {
    dialect: 'sqlite',
    read: reader,
    write: (run) =>
      turn.runExclusive(() =>
        writer.$transaction(async (tx) => {
          // Takes the write lock before any read, as BEGIN IMMEDIATE would. The adapter only knows BEGIN.
          await tx.$executeRaw`DELETE FROM "_migrations" WHERE false`;
          return run(tx);
        }, TRANSACTION_LIMITS),
      ),
    close: () =>
      turn.runExclusive(async () => {
        await reader.$disconnect();
        await writer.$disconnect();
      }),
  };
}
