import { addEvent, emptyTally, type EventOf, type SessionEvent, type Tally } from '@forerun/engine/events';
import { addSums, figuresOfSums } from '../stats/sums';
import { clip, type Identity } from './preview';

const TITLE_LENGTH = 120;
const NOTHING = emptyTally();

type Launch = Pick<EventOf<'speculation.launched'>, 'speculationId' | 'kind' | 'trigger' | 'tool' | 'at'>;

/** What the store remembers of a session between batches. */
export interface SessionState extends Identity {
  principal?: string;
  importId?: string;
  title?: string;
  control: boolean;
  /** `abandoned`: its engine fell silent. It is live again if more events come. */
  status: 'live' | 'ended' | 'abandoned';
  startedAt: number;
  lastAt: number;
  events: number;
  tally: Tally;
  open: (Launch & { readyMs?: number })[];
  /** Committed speculations whose call has yet to end. */
  taken: Pick<Launch, 'speculationId' | 'at'>[];
  /** Speculations that the store closed for their engine. */
  givenUp: string[];
}

/** An event to store, and the time under which dashboards count it. */
export interface Entry {
  event: SessionEvent;
  countedAt: number;
  ranMs: number;
}

export function newState({ sessionId, sessionKey, agent, at }: SessionEvent, importId?: string): SessionState {
  const blank = { control: false, events: 0, tally: emptyTally(), open: [], taken: [], givenUp: [] };
  return { sessionId, sessionKey, agent, importId, status: 'live', startedAt: at, lastAt: at, ...blank };
}

/**
 * A speculation's end counts under the time of its launch, so that launches = commits + discards + open in any range.
 * So does the read that it served, or coverage could pass 100%.
 * For the same reason a launch that was dropped on the way is put back, and no speculation ends twice.
 */
function entriesFor(state: SessionState, event: SessionEvent): Entry[] {
  const plain = (event: SessionEvent) => ({ event, countedAt: event.at, ranMs: 0 });
  if (event.type === 'call.ended') {
    const served = state.taken.find(({ speculationId }) => speculationId === event.speculationId);
    state.taken = state.taken.filter((taken) => taken !== served);
    return [{ ...plain(event), countedAt: served?.at ?? event.at }];
  }
  if (!('trigger' in event)) return [plain(event)];

  const { speculationId, kind, trigger, tool, at, sessionId, sessionKey, agent } = event;
  if (state.givenUp.includes(speculationId)) return [];
  const own = { speculationId, kind, trigger, tool, at };
  const launch = state.open.find((open) => open.speculationId === speculationId);
  if (event.type === 'speculation.launched') {
    if (launch) return [];
    state.open.push(own);
    return [plain(event)];
  }
  if (event.type === 'speculation.ready') {
    if (launch) launch.readyMs = event.durationMs;
    return [plain(event)];
  }
  if (!launch) {
    const lost = { type: 'speculation.launched', ...own, probability: 0, sessionId, sessionKey, agent } as const;
    return [plain(lost), plain(event)];
  }
  state.open.splice(state.open.indexOf(launch), 1);
  if (event.type === 'speculation.committed' && kind === 'tool') state.taken.push({ speculationId, at: launch.at });
  return [{ event, countedAt: launch.at, ranMs: launch.readyMs ?? at - launch.at }];
}

/** Moves `state` on by one event, and says what to store for it. */
export function advance(state: SessionState, event: SessionEvent): Entry[] {
  if (state.status === 'abandoned') state.status = 'live';
  state.lastAt = Math.max(state.lastAt, event.at);
  if (event.type === 'session.started') Object.assign(state, { principal: event.principal, control: event.control });
  if (event.type === 'session.ended') state.status = 'ended';
  if (event.type === 'message' && event.role === 'user' && event.text) state.title ??= clip(event.text, TITLE_LENGTH);
  const entries = entriesFor(state, event);
  for (const entry of entries) addEvent(state.tally, entry.event);
  return entries;
}

/** The discards that a silent engine still owes. */
export function owedDiscards({ open, sessionId, sessionKey, agent, lastAt }: SessionState): SessionEvent[] {
  const detail = 'Its engine stopped before saying how it ended.';
  const shared = { type: 'speculation.discarded', reason: 'revoked', detail, cost: 0, at: lastAt } as const;
  return open.map(({ readyMs, ...launch }) => ({ ...launch, ...shared, sessionId, sessionKey, agent }));
}

export const isSettled = (state: SessionState) => state.status !== 'live' && !state.open.length;

/** Every batch rewrites the state of each session in it, so zeros are left out. */
export const stateColumn = (state: SessionState) => JSON.stringify({ ...state, tally: addSums({}, state.tally) });

export function parseState(row: { state: string }): SessionState {
  const state = JSON.parse(row.state) as SessionState;
  state.tally = { ...NOTHING, ...state.tally };
  return state;
}

export function summaryOf({ sessionKey, tally, open, taken, givenUp, ...facts }: SessionState) {
  return { key: sessionKey, ...facts, figures: figuresOfSums(tally) };
}
