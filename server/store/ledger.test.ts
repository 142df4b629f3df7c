import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { createDatabase, postgresUrl, runSql, type TestDatabase } from '../../tests/support';
import { openDb } from './db';
import { openLedger, type Ledger } from './ledger';

describe.skipIf(!postgresUrl)('the write ledger on PostgreSQL', () => {
  let database: TestDatabase;
  let here: Ledger, there: Ledger;
  beforeEach(async () => {
    database = await createDatabase('postgresql');
    await (await openDb(database)).close();
    [here, there] = await Promise.all(['here', 'there'].map((id) => openLedger(database.databaseUrl!, id)));
  });
  afterEach(async () => {
    await Promise.all([here.close(), there.close()]);
    await database.remove();
  });
  const write = { id: '1', tool: 'cancel', sessionId: 's', scope: { entities: ['order:1'] } };
  const sql = (text: string) => runSql(database.databaseUrl!, text);
  const letPass = (ms: number) => sql(`UPDATE "LedgerWrite" SET "endedAt" = "endedAt" - ${ms}`);

  it('shows an open write to other instances, in its own project and scope only', async () => {
    await there.of('shop').begin(write);
    expect(await here.of('shop').conflict({}, 0)).toEqual({ tool: 'cancel', sessionId: 's' });
    expect(await here.of('shop').conflict({ entities: ['order:2'] }, 0)).toBeUndefined();
    expect(await here.of('bank').conflict({}, 0)).toBeUndefined();
    expect(await there.of('shop').conflict({}, 0)).toBeUndefined();
  });

  it('shows an ended write only to speculations that were launched before its end', async () => {
    await there.of('shop').begin(write);
    await there.of('shop').end(write);
    await letPass(60_000);
    expect(await here.of('shop').conflict({}, 90_000)).toBeDefined();
    expect(await here.of('shop').conflict({}, 30_000)).toBeUndefined();
  });

  it('does not reopen a write whose start arrives after its end', async () => {
    await there.of('shop').end(write);
    await there.of('shop').begin(write);
    await letPass(60_000);
    expect(await here.of('shop').conflict({}, 0)).toBeUndefined();
  });

  it("ends a dead instance's writes, and not a live one's", async () => {
    await sql(`INSERT INTO "Instance" VALUES ('here', 0)`);
    await there.of('shop').begin(write);
    await here.of('shop').begin(write);
    await here.tidy();
    await letPass(60_000);
    expect(await here.of('shop').conflict({}, 0)).toBeUndefined();
    expect(await there.of('shop').conflict({}, 0)).toBeDefined();
  });

  it('enters later an end that the database missed', async () => {
    await sql(`INSERT INTO "Instance" VALUES ('there', 0)`);
    await there.of('shop').begin(write);
    await sql('ALTER TABLE "LedgerWrite" RENAME TO away');
    await expect(there.of('shop').end(write)).rejects.toThrow();
    await sql('ALTER TABLE away RENAME TO "LedgerWrite"');
    await there.tidy();
    await letPass(60_000);
    expect(await here.of('shop').conflict({}, 0)).toBeUndefined();
  });

  it('will not vouch for longer ago than it remembers', async () => {
    await expect(here.of('shop').conflict({}, 3_600_000)).rejects.toThrow(/cannot vouch/);
  });
});
