import type { EngineEvent } from '@forerun/engine/events';
import { ServerError } from '../../errors';
import type { Db } from '../db';
import { append, type AppendOptions } from './append';
import { idColumn } from './columns';
import { listSessions, type SessionFilter } from './list';
import { decodeEvent } from './preview';
import { isSettled, parseState, summaryOf } from './session-state';
import { closeAbandoned, removeSessions, retain, type Retention } from './upkeep';
import { wasteElsewhere } from './waste';

export type { StoredEvent } from './preview';

export function createEventsStore(db: Db) {
  const select = { id: true, state: true };

  async function load(projectId: string, key: string) {
    const where = { projectId_key: { projectId, key: idColumn(key) } };
    const row = await db.read.agentSession.findUnique({ where, select });
    if (!row) throw new ServerError('NOT_FOUND', 'There is no such session. Retention may have removed it.');
    return { session: row.id, state: parseState(row) };
  }

  async function bodies(projectId: string, key: string, seq?: number) {
    const { session, state } = await load(projectId, key);
    const rows = await db.read.agentEvent.findMany({ where: { session, seq }, orderBy: { seq: 'asc' } });
    return rows.map((row) => decodeEvent(row.body ?? row.preview, row.seq, state));
  }

  return {
    append: (projectId: string, events: EngineEvent[], options?: AppendOptions) =>
      append(db, projectId, events, options),
    list: (projectId: string, filter: SessionFilter) => listSessions(db, projectId, filter),
    get: async (projectId: string, key: string) => summaryOf((await load(projectId, key)).state),

    /** The key of the latest stored session with this key, or else with this caller's id. */
    async keyOf(projectId: string, { key, sessionId = '' }: { key?: string; sessionId?: string }) {
      const where =
        key === undefined ? { projectId, sessionId: idColumn(sessionId) } : { projectId, key: idColumn(key) };
      const { _max: latest } = await db.read.agentSession.aggregate({ where, _max: { id: true } });
      const row =
        latest.id === null ? null : await db.read.agentSession.findUnique({ where: { id: latest.id }, select });
      return row ? parseState(row).sessionKey : undefined;
    },

    /** Previews of the events after number `after`. `settled`: no more are expected. */
    async page(projectId: string, key: string, after: number, limit: number) {
      const { session, state } = await load(projectId, key);
      const last = Math.min(state.events, after + limit);
      const query = { where: { session, seq: { gt: after, lte: last } }, select: { seq: true, preview: true } };
      const rows = last > after ? await db.read.agentEvent.findMany({ ...query, orderBy: { seq: 'asc' } }) : [];
      const events = rows.map(({ seq, preview }) => decodeEvent(preview, seq, state));
      return { events, more: last < state.events, settled: isSettled(state) };
    },

    async event(projectId: string, key: string, seq: number) {
      const [event] = await bodies(projectId, key, seq);
      if (!event) throw new ServerError('NOT_FOUND', `This session has no event ${seq}.`);
      return event;
    },

    /** Every event, with its payloads. */
    whole: (projectId: string, key: string) => bodies(projectId, key),

    wasteElsewhere: (projectId: string, instanceId: string) => wasteElsewhere(db, projectId, instanceId),
    closeAbandoned: (liveInstanceIds: string[]) => closeAbandoned(db, liveInstanceIds),
    retain: (retention: Retention) => retain(db, retention),
    removeImport: async (projectId: string, importId: string) =>
      importId ? removeSessions(db, { projectId, importId }) : 0,
  };
}
