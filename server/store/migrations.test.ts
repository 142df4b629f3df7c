import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { missingSql } from '../../scripts/schema/diff.js';
import { createDatabase, describeDatabases, runSql, type TestDatabase } from '../../tests/support';
import { openDb } from './db';
import { readMigrations } from './migrations';
import { sqliteFile } from './sqlite';

describeDatabases('migrations', (dialect) => {
  let database: TestDatabase;
  beforeEach(async () => void (database = await createDatabase(dialect)));
  afterEach(() => database.remove());

  async function migratedThen(sql: string) {
    const db = await openDb(database);
    await db.write((tx) => tx.$executeRawUnsafe(sql));
    await db.close();
  }

  it('add up to the schema', async () => {
    expect(await missingSql(dialect, readMigrations(dialect), database)).toBe('');
  });

  it('are seen to drift when a column is missing', async () => {
    const drifted = [...readMigrations(dialect), { sql: 'ALTER TABLE "LearnedModel" DROP COLUMN "savedAt"' }];
    expect(await missingSql(dialect, drifted, database)).toContain('savedAt');
  });

  it('refuse a database from a newer version, and leave it as it was', async () => {
    await migratedThen(`INSERT INTO "_migrations" VALUES ('9999-later.sql', 'abc')`);
    const bytes = () => dialect === 'sqlite' && readFileSync(sqliteFile(database.dataDir)).toString('base64');
    const before = bytes();
    await expect(openDb(database)).rejects.toThrow(/newer version of Forerun \(migration 9999-later.sql\)/);
    expect(bytes() === before).toBe(true);
  });

  it.runIf(dialect === 'postgresql')("add nothing to another program's database", async () => {
    await runSql(database.databaseUrl!, 'CREATE TABLE invoices (id int)');
    await expect(openDb(database)).rejects.toThrow(/another program's tables, such as "invoices"/);
    const tables = await runSql(database.databaseUrl!, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
    expect(tables).toEqual([{ tablename: 'invoices' }]);
  });

  it('refuse a database whose migration has since been edited', async () => {
    await migratedThen(`UPDATE "_migrations" SET checksum = 'abc'`);
    await expect(openDb(database)).rejects.toThrow(/differs from the one in this version/);
  });
});
