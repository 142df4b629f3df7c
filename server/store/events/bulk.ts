import type { Db, Tx } from '../db';

type Row = Record<string, string | number | null>;

const quoted = (columns: string[]) => columns.map((column) => `"${column}"`).join(', ');

/**
 * Many rows in one statement, passed as one JSON parameter: ten times faster than `createMany`.
 * Table and column names come from our own code, never from input.
 */
export function bulkOf(tx: Tx, dialect: Db['dialect']) {
  const given = (table: string, columns: string[]) =>
    dialect === 'sqlite'
      ? `SELECT ${columns.map((column) => `value ->> '${column}' AS "${column}"`).join(', ')} FROM jsonb_each(?)`
      : `SELECT ${quoted(columns)} FROM json_populate_recordset(NULL::"${table}", $1::json)`;

  async function insert(table: string, rows: Row[], onConflict = '') {
    if (!rows[0]) return 0;
    const columns = Object.keys(rows[0]);
    // Without a WHERE, SQLite would read ON CONFLICT as the start of a join's condition.
    const sql = `INSERT INTO "${table}" (${quoted(columns)}) ${given(table, columns)} WHERE true ${onConflict}`;
    return tx.$executeRawUnsafe(sql, JSON.stringify(rows));
  }

  return {
    insert,

    upsert(table: string, rows: Row[], on: { key: string[]; replace?: string[]; add?: string[] }) {
      const changes = [
        ...(on.replace ?? []).map((column) => `"${column}" = excluded."${column}"`),
        ...(on.add ?? []).map((column) => `"${column}" = "${table}"."${column}" + excluded."${column}"`),
      ];
      return insert(table, rows, `ON CONFLICT (${quoted(on.key)}) DO UPDATE SET ${changes.join(', ')}`);
    },

    /** The rows with these keys, each of which must be a whole unique key. */
    async find<Found>(table: string, keys: Row[]): Promise<Found[]> {
      if (!keys[0]) return [];
      const columns = Object.keys(keys[0]);
      const match = columns.map((column) => `found."${column}" = wanted."${column}"`).join(' AND ');
      const lookUp = `"${table}" found WHERE ${match}`;
      // Both forms force one index probe a key, whatever the planner believes of a table that is growing fast.
      const join = dialect === 'sqlite' ? lookUp : `LATERAL (SELECT * FROM ${lookUp} LIMIT 1) found`;
      const sql = `SELECT found.* FROM (${given(table, columns)}) wanted CROSS JOIN ${join}`;
      return tx.$queryRawUnsafe<Found[]>(sql, JSON.stringify(keys));
    },
  };
}

export type Bulk = ReturnType<typeof bulkOf>;
