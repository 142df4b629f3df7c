import type { SessionEvent } from '@forerun/engine/events';
import { foldEvent, outcomesOf } from '../stats/fold';
import { addArm } from '../stats/gain';
import type { RollupChanges } from '../stats/rollups';
import { agentColumn, idColumn, searchColumn } from './columns';
import { encodeEvent } from './preview';
import { advance, isSettled, owedDiscards, stateColumn, type SessionState } from './session-state';

/** About what a row costs beyond its text, indexes included. */
const EVENT_OVERHEAD_BYTES = 50;
const SESSION_OVERHEAD_BYTES = 1200;

export interface SessionRow {
  id: number;
  bytes: number;
  tags: string;
  state: string;
}

/** What the sessions of one batch share. */
export interface BatchChanges {
  rollups: RollupChanges;
  events: { session: number; seq: number; preview: string; body: string | null }[];
  tagOf(tool: string | undefined, outcome: string | undefined): string;
}

/** One session's changes within a batch. */
export function draftSession(
  batch: BatchChanges,
  state: SessionState,
  stored: Pick<SessionRow, 'id'> & Partial<SessionRow>,
) {
  const live = state.importId === undefined;
  let tags = stored.tags ?? '';
  let bytes = stored.bytes ?? SESSION_OVERHEAD_BYTES;

  function tag(tool: string | undefined, outcome: string | undefined) {
    const digest = batch.tagOf(tool, outcome);
    if (!tags.includes(digest)) tags += digest;
  }

  function add(arrived: SessionEvent) {
    const wasEnded = state.status === 'ended';
    for (const { event, countedAt, ranMs } of advance(state, arrived)) {
      const { preview, body } = encodeEvent(event);
      batch.events.push({ session: stored.id, seq: ++state.events, preview, body });
      bytes += Buffer.byteLength(preview) + Buffer.byteLength(body ?? '') + EVENT_OVERHEAD_BYTES;

      const tool = 'tool' in event ? event.tool : undefined;
      if (tool !== undefined) tag(tool, undefined);
      for (const outcome of outcomesOf(event)) {
        tag(tool, outcome);
        tag(undefined, outcome);
      }
      // A control session could not have had a hit, so its reads would only dilute coverage.
      if (live && !state.control) foldEvent(batch.rollups.at(countedAt, state.agent, tool), event, ranMs);
    }
    if (live && !wasEnded && state.status === 'ended') {
      addArm(batch.rollups.at(arrived.at, state.agent, undefined), state.control, state.tally);
    }
  }

  return {
    add,
    addedBytes: () => bytes - (stored.bytes ?? 0),

    /** Closes what its engine left open. */
    abandon() {
      const ids = state.open.map(({ speculationId }) => speculationId);
      owedDiscards(state).forEach(add);
      state.givenUp.push(...ids);
      if (state.status === 'live') state.status = 'abandoned';
    },

    row: (holder: string) => ({
      id: stored.id,
      key: idColumn(state.sessionKey),
      sessionId: idColumn(state.sessionId),
      importId: state.importId ?? '',
      agent: agentColumn(state.agent),
      control: Number(state.control),
      startedAt: state.startedAt,
      lastAt: state.lastAt,
      holder: live && !isSettled(state) ? holder : null,
      bytes,
      tags,
      search: searchColumn([state.sessionId, state.principal, state.title].join('\n')),
      state: stateColumn(state),
    }),
  };
}

export type SessionDraft = ReturnType<typeof draftSession>;
