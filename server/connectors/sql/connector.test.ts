import { describe, expect, it, vi } from 'vitest';
import { postgres, run } from '../../../tests/gateway/upstreams';
import { postgresUrl } from '../../../tests/support';
import { databaseUrlSchema } from './definition';

const toolsOf = (statements: string[]) => statements.map((statement, index) => ({ name: `t${index}`, statement }));

describe.skipIf(!postgresUrl)('the SQL connector', () => {
  it('cannot be made to write', async () => {
    const { url, sql } = await postgres();
    await sql(`CREATE TABLE t (n serial);
      CREATE FUNCTION sneak() RETURNS int LANGUAGE sql AS 'INSERT INTO t DEFAULT VALUES RETURNING n';
      CREATE PROCEDURE leave() LANGUAGE plpgsql AS 'BEGIN COMMIT; INSERT INTO t DEFAULT VALUES; END'`);
    const tools = toolsOf([
      'INSERT INTO t DEFAULT VALUES',
      'SELECT 1; COMMIT; INSERT INTO t DEFAULT VALUES',
      'WITH gone AS (INSERT INTO t DEFAULT VALUES RETURNING n) SELECT * FROM gone',
      'SELECT sneak()',
      `SELECT set_config('transaction_read_only', 'off', true), sneak()`,
      `SELECT nextval('t_n_seq')`,
      'CALL leave()',
      'SELECT 1 INTO made',
    ]);
    const { call } = await run({ kind: 'sql', url, tools });
    for (const { name, statement } of tools) await expect(call(name), statement).rejects.toThrow();
    expect(await sql('SELECT * FROM t')).toEqual([]);
  });

  it('leaves no lock behind', async () => {
    const { url, sql } = await postgres();
    await (await run({ kind: 'sql', url, tools: toolsOf(['SELECT pg_advisory_lock(7)::text']) })).call('t0');
    await vi.waitFor(async () => expect(await sql('SELECT pg_try_advisory_lock(7) AS free')).toEqual([{ free: true }]));
  });

  it('returns dates and long numbers as they are stored', async () => {
    const statement = `SELECT date '2026-03-02' AS day, timestamp '2026-03-02 08:00:00.123456' AS at, 9007199254740993 AS id,
      ARRAY[date '2026-03-02'] AS days, ARRAY[0.1000000000000000001] AS rates; -- a comment`;
    const { call } = await run({ kind: 'sql', url: (await postgres()).url, tools: toolsOf([statement]) });
    expect(await call('t0')).toEqual([
      {
        day: '2026-03-02',
        at: '2026-03-02 08:00:00.123456',
        id: '9007199254740993',
        days: ['2026-03-02'],
        rates: ['0.1000000000000000001'],
      },
    ]);
  });

  it('refuses an answer that it would have to cut', async () => {
    const tools = toolsOf([
      'SELECT generate_series(1, 1e9::int)',
      'SELECT 1 AS id, 2 AS id',
      'SELECT generate_series(1, 3)',
    ]);
    const { call } = await run({ kind: 'sql', url: (await postgres()).url, maxRows: 3, tools });
    await expect(call('t0')).rejects.toThrow('more than 3 rows');
    await expect(call('t1')).rejects.toThrow('Two columns are named "id"');
    expect(await call('t2')).toHaveLength(3);
  });

  it('guesses on the replica, and drops a guess rather than queue it', async () => {
    const [primary, replica] = [await postgres(), await postgres()];
    const tools = toolsOf(['SELECT current_database() AS name', 'SELECT pg_sleep(60)']);
    const { call } = await run({ kind: 'sql', url: primary.url, replicaUrl: replica.url, tools });
    expect(replica.url).toContain((await call('t0', {}, { speculative: true }))[0].name);

    const discard = new AbortController();
    const slow = Promise.allSettled(
      Array.from({ length: 10 }, () => call('t1', {}, { speculative: true, signal: discard.signal })),
    );
    await expect(call('t0', {}, { speculative: true })).rejects.toMatchObject({ status: 503 });
    expect(primary.url).toContain((await call('t0'))[0].name);
    discard.abort();
    await slow;
  });
});

it.each([
  'postgres://reader:pw@db/erp',
  'postgres://reader@db/erp?host=other',
  'postgres://reader@db/erp?sslkey=/key',
  'postgres://db/erp',
])('refuses the database address %s', (address) => expect(databaseUrlSchema.safeParse(address).success).toBe(false));
