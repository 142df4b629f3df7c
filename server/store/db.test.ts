import { afterAll, beforeAll, expect, it } from 'vitest';
import { createDatabase, describeDatabases, type TestDatabase } from '../../tests/support';
import { openDb, type Db } from './db';

describeDatabases('a database opened twice at once', (dialect) => {
  let database: TestDatabase;
  let dbs: Db[];
  beforeAll(async () => {
    database = await createDatabase(dialect);
    dbs = await Promise.all([openDb(database), openDb(database)]);
  });
  afterAll(async () => {
    for (const db of dbs) await db.close();
    await database.remove();
  });
  const project = (id: string) => ({ data: { id, name: id, createdAt: 0 } });

  it('loses no update when transactions read and then write', async () => {
    await dbs[0].write((tx) => tx.project.create(project('counter')));
    const where = { id: 'counter' };
    // SQLite waits for a lock by blocking the thread, so here its second handle would wait for ever.
    const writers = dialect === 'sqlite' ? [dbs[0]] : dbs;
    await Promise.all(
      Array.from({ length: 40 }, (_, index) =>
        writers[index % writers.length].write(async (tx) => {
          const { createdAt } = await tx.project.findUniqueOrThrow({ where });
          await tx.project.update({ where, data: { createdAt: createdAt + 1 } });
        }),
      ),
    );
    expect(await dbs[1].read.project.findUnique({ where })).toMatchObject({ createdAt: 40 });
  });

  it('hides an open transaction from readers, and rolls back only that one', async () => {
    const [db] = dbs;
    let seen;
    const failing = db.write(async (tx) => {
      await tx.project.create(project('lost'));
      seen = await db.read.project.count({ where: { id: 'lost' } });
      throw new Error('changed my mind');
    });
    const kept = db.write((tx) => tx.project.create(project('kept')));
    await expect(failing).rejects.toThrow('changed my mind');
    await kept;
    expect(seen).toBe(0);
    expect(await db.read.project.findMany({ where: { id: { in: ['lost', 'kept'] } } })).toMatchObject([{ id: 'kept' }]);
  });
});
