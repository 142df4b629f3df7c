import type { EngineEvent, SessionEvent } from '@forerun/engine/events';
import type { Db } from '../db';
import { openBatch } from './batch';
import { idColumn } from './columns';
import type { SessionRow } from './session-draft';
import { newState, parseState } from './session-state';
import { saveWaste } from './waste';

export interface AppendOptions {
  /** The same on a retry. */
  batchId?: string;
  /** The instance whose own engine made the events. Left out for an outside engine. */
  instanceId?: string;
  /** The sessions play on the timeline, but stay out of the dashboards. */
  importId?: string;
}

function bySession(events: EngineEvent[]) {
  const sessions = new Map<string, [SessionEvent, ...SessionEvent[]]>();
  for (const event of events) {
    if (event.sessionId === undefined) continue;
    const own = sessions.get(event.sessionKey);
    if (own) own.push(event);
    else sessions.set(event.sessionKey, [event]);
  }
  return sessions;
}

/** Stores events and their rollups in one transaction. False if the batch was stored before. */
export function append(db: Db, projectId: string, events: EngineEvent[], options: AppendOptions = {}) {
  const { batchId, instanceId = '', importId } = options;
  const sessions = bySession(events);

  return db.write(async (tx) => {
    const batch = openBatch(tx, db.dialect, projectId);
    if (batchId !== undefined) {
      const receipt = { projectId, id: idColumn(batchId), storedAt: Date.now() };
      if (!(await batch.bulk.insert('EventBatch', [receipt], 'ON CONFLICT DO NOTHING'))) return false;
    }

    const keys = [...sessions.keys()].map((key) => ({ projectId, key: idColumn(key) }));
    const rows = await batch.bulk.find<SessionRow>('AgentSession', keys);
    for (const row of rows) {
      const state = parseState(row);
      sessions.get(state.sessionKey)?.forEach(batch.draft(state, row).add);
      sessions.delete(state.sessionKey);
    }

    if (sessions.size) {
      let id = (await tx.agentSession.findFirst({ orderBy: { id: 'desc' }, select: { id: true } }))?.id ?? 0;
      for (const own of sessions.values()) own.forEach(batch.draft(newState(own[0], importId), { id: ++id }).add);
    }

    await batch.save(instanceId);
    if (instanceId && importId === undefined) await saveWaste(batch.bulk, projectId, instanceId, events);
    return true;
  });
}
