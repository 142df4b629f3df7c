import type { Db } from '../db';
import { agentColumn, searchColumn, tagColumn } from './columns';
import { parseState, summaryOf } from './session-state';

/** A filter that few sessions pass looks through this many a page, so that no page holds up the store. */
const SCAN_LIMIT = 20_000;

interface Position {
  startedAt: number;
  id: number;
}

export interface SessionFilter {
  /** Sessions that were running at any time from `from` until `to`. */
  from?: number;
  to?: number;
  agent?: string;
  tool?: string;
  /** A counter's name, as in `outcomesOf`. */
  outcome?: string;
  /** Part of the id, the principal or the user's first words. */
  search?: string;
  importId?: string;
  control?: boolean;
  cursor?: Position | null;
  limit: number;
}

/** SQL with `?` for each value. It applies only where every value is given. */
type Condition = [sql: string, ...values: (string | number | undefined)[]];

const POSITION = '("startedAt", "id")';

export async function listSessions(db: Db, projectId: string, filter: SessionFilter) {
  const { from, to, agent, tool, outcome, search, importId = '', control, cursor, limit } = filter;

  function select<Row>(columns: string, conditions: Condition[], window: string) {
    const given = conditions.filter((condition) => !condition.includes(undefined));
    const where = given.map(([sql]) => sql).join(' AND ');
    const sql = `SELECT ${columns} FROM "AgentSession" WHERE ${where} ORDER BY "startedAt" DESC, "id" DESC ${window}`;
    let place = 0;
    const numbered = db.dialect === 'sqlite' ? sql : sql.replaceAll('?', () => `$${++place}`);
    return db.read.$queryRawUnsafe<Row[]>(numbered, ...given.flatMap(([, ...values]) => values));
  }
  const contains = (column: string) => `${db.dialect === 'sqlite' ? 'instr' : 'strpos'}("${column}", ?) > 0`;

  const longestMs = (await db.read.eventLog.findUnique({ where: { projectId } }))?.longestMs ?? 0;
  const indexed: Condition[] = [
    ['"projectId" = ? AND "importId" = ?', projectId, importId],
    cursor ? [`${POSITION} < (?, ?)`, cursor.startedAt, cursor.id] : ['"startedAt" < ?', to],
  ];
  const earliest: Condition = ['"startedAt" >= ?', from === undefined ? undefined : from - longestMs];
  const [edge] = await select<Position>('"startedAt", "id"', [...indexed, earliest], `LIMIT 1 OFFSET ${SCAN_LIMIT}`);

  const rows = await select<Position & { state: string }>(
    '"startedAt", "id", "state"',
    [
      ...indexed,
      edge ? [`${POSITION} >= (?, ?)`, edge.startedAt, edge.id] : earliest,
      ['"lastAt" >= ?', from],
      ['"agent" = ?', agent === undefined ? undefined : agentColumn(agent)],
      ['"control" = ?', control === undefined ? undefined : Number(control)],
      [contains('tags'), (tool ?? outcome) === undefined ? undefined : tagColumn(tool, outcome)],
      [contains('search'), search ? searchColumn(search) : undefined],
    ],
    `LIMIT ${limit + 1}`,
  );

  const page = rows.slice(0, limit);
  const next = rows.length > limit ? page.at(-1) : edge;
  return {
    items: page.map((row) => summaryOf(parseState(row))),
    nextCursor: next && { startedAt: next.startedAt, id: next.id },
  };
}
