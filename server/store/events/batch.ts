import type { Db, Tx } from '../db';
import { floorTo, MINUTE } from '../stats/range';
import { RollupChanges } from '../stats/rollups';
import { bulkOf } from './bulk';
import { tagColumn } from './columns';
import { draftSession, type BatchChanges, type SessionDraft } from './session-draft';

const CHANGING_COLUMNS = ['lastAt', 'storedAt', 'holder', 'bytes', 'tags', 'search', 'state'];

/** Gathers changes to a project's sessions, and saves them with their events and rollups in a few statements. */
export function openBatch(tx: Tx, dialect: Db['dialect'], projectId: string) {
  const bulk = bulkOf(tx, dialect);
  const tags = new Map<string | undefined, Map<string | undefined, string>>();
  const drafts: SessionDraft[] = [];
  const changes: BatchChanges = {
    rollups: new RollupChanges(),
    events: [],
    tagOf(tool, outcome) {
      const known = tags.getOrInsertComputed(tool, () => new Map());
      return known.getOrInsertComputed(outcome, () => tagColumn(tool, outcome));
    },
  };

  return {
    bulk,

    draft(state: Parameters<typeof draftSession>[1], stored: Parameters<typeof draftSession>[2]) {
      const draft = draftSession(changes, state, stored);
      drafts.push(draft);
      return draft;
    },

    async save(holder: string) {
      // PostgreSQL updates a row without touching its indexes only while no indexed value changes.
      const storedAt = floorTo(Date.now(), MINUTE);
      const sessions = drafts.map((draft) => ({ projectId, storedAt, ...draft.row(holder) }));
      await bulk.upsert('AgentSession', sessions, { key: ['id'], replace: CHANGING_COLUMNS });
      await bulk.insert('AgentEvent', changes.events);
      await changes.rollups.save(bulk, projectId);

      const log = await tx.eventLog.findUnique({ where: { projectId } });
      const bytes = drafts.reduce((sum, draft) => sum + draft.addedBytes(), log?.bytes ?? 0);
      const longestMs = sessions.reduce(
        (longest, { importId, startedAt, lastAt }) => Math.max(longest, importId ? 0 : lastAt - startedAt),
        log?.longestMs ?? 0,
      );
      await bulk.upsert('EventLog', [{ projectId, bytes, longestMs }], {
        key: ['projectId'],
        replace: ['bytes', 'longestMs'],
      });
    },
  };
}
