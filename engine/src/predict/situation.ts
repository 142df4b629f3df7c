import type { Catalog } from './catalog';
import { gistOfRequest } from './intent/probe';
import { hashJson, hashText, mix } from './text/hash';
import { WordSet, wordsOf } from './text/words';
import type { FinishedCall, HistoryEntry } from './types';
import { NOTHING, type Found, type Interest } from './values/found';
import { harvest, WIDEST_STEP } from './values/harvest';
import { shortened } from './values/harvest-text';

const REMEMBERED_CALLS = 48;
const VALUES_PER_ORIGIN = 64;
const MOST_ORIGINS = 128;
const MOST_WORDS = 80;
/** Past this many words the filter would claim to hold any word, so it starts again. */
const FILTER_CAPACITY = 1200;

export const USER = 1;
export const START = 2;

export interface PastCall {
  tool: number;
  id: number;
  /** The hash of each argument's value. */
  values: number[];
  entry: number;
}

/** All that the predictor keeps of a session. It is immutable and bounded, so a fork costs nothing. */
export interface Situation {
  agent: number;
  owner: string;
  /** How many entries there have been, and the number of the user's latest, and of the latest write. */
  entries: number;
  userEntry: number;
  writeEntry: number;
  userTurns: number;
  stepsSinceUser: number;
  /** The last three events, latest first: a tool's hash, `USER` or `START`. */
  trail: readonly [number, number, number];
  /** The tools of the last step, unless the user has spoken since. */
  lastTools: readonly string[];
  /** The most calls made in one step so far. */
  widestStep: number;
  /** Whether the last step came with text or reasoning. */
  spokeBesideCalls: boolean;
  calls: readonly PastCall[];
  /** The values seen, by origin, latest entry first. */
  pool: ReadonlyMap<string, readonly Found[]>;
  /** What the last step's results reported. */
  signs: readonly number[];
  echoes: number;
  wasFruitless: boolean;
  /** The distinct words of the user's last message, and of the model's last. */
  request: readonly number[];
  requestGist: string;
  reply: readonly number[];
  lastUserWords: WordSet;
  userWords: WordSet;
  userWordCount: number;
  replyWords: WordSet;
}

export const callId = ({ tool, args }: Pick<FinishedCall, 'tool' | 'args'>): number =>
  mix(hashText(tool), hashJson(args));

export const beginning = (agent: string | undefined, owner: string): Situation => ({
  agent: hashText(agent ?? ''),
  owner,
  entries: 0,
  userEntry: -1,
  writeEntry: -1,
  userTurns: 0,
  stepsSinceUser: 0,
  trail: [START, START, START],
  lastTools: NOTHING,
  widestStep: 0,
  spokeBesideCalls: false,
  calls: NOTHING,
  pool: new Map(),
  signs: NOTHING,
  echoes: 0,
  wasFruitless: false,
  request: NOTHING,
  requestGist: '',
  reply: NOTHING,
  lastUserWords: WordSet.empty,
  userWords: WordSet.empty,
  userWordCount: 0,
  replyWords: WordSet.empty,
});

function pooled(pool: Situation['pool'], found: Found[]): Situation['pool'] {
  if (found.length === 0) return pool;
  const fresh = new Map<string, Found[]>();
  for (const item of found) (fresh.get(item.origin) ?? fresh.set(item.origin, []).get(item.origin)!).push(item);
  const merged = new Map(pool);
  for (const [origin, items] of fresh) {
    const room = origin.endsWith('unspaced') ? Math.max(items.length, VALUES_PER_ORIGIN) : VALUES_PER_ORIGIN;
    merged.delete(origin);
    merged.set(origin, items.concat(pool.get(origin) ?? NOTHING).slice(0, room));
  }
  for (const origin of merged.keys()) if (merged.size > MOST_ORIGINS) merged.delete(origin);
  return merged;
}

function userSpoke(before: Situation, text: string): Partial<Situation> {
  const words = [...new Set(wordsOf(shortened(text)))];
  const isFull = before.userWordCount + words.length > FILTER_CAPACITY;
  return {
    userEntry: before.entries,
    userTurns: before.userTurns + 1,
    stepsSinceUser: 0,
    trail: [USER, before.trail[0], before.trail[1]],
    lastTools: NOTHING,
    requestGist: gistOfRequest(text),
    request: words.slice(0, MOST_WORDS),
    lastUserWords: WordSet.empty.with(words),
    userWords: (isFull ? before.lastUserWords : before.userWords).with(words),
    userWordCount: words.length + (isFull ? before.request.length : before.userWordCount),
  };
}

function modelSpoke(text: string): Partial<Situation> {
  const words = wordsOf(shortened(text));
  return { reply: [...new Set(words.slice(-MOST_WORDS / 2))], replyWords: WordSet.empty.with(words) };
}

function stepped(before: Situation, calls: FinishedCall[], catalog: Catalog): Partial<Situation> {
  const made = calls.slice(-REMEMBERED_CALLS).map((call) => ({
    tool: hashText(call.tool),
    id: callId(call),
    values: Object.values(call.args).map(hashJson),
    entry: before.entries,
  }));
  return {
    writeEntry: calls.every((call) => catalog.isRead(call.tool)) ? before.writeEntry : before.entries,
    stepsSinceUser: before.stepsSinceUser + 1,
    trail: [made.at(-1)?.tool ?? START, before.trail[0], before.trail[1]],
    lastTools: [...new Set(calls.slice(-WIDEST_STEP).map((call) => call.tool))],
    widestStep: Math.max(before.widestStep, calls.length),
    calls: before.calls.concat(made).slice(-REMEMBERED_CALLS),
  };
}

/** The situation after one more entry. */
export function advance(before: Situation, entry: HistoryEntry, catalog: Catalog, interest: Interest): Situation {
  const { found, states } = harvest(entry, {
    entry: before.entries,
    interest,
    userWords: before.userWords,
    projectionsFrom: (tool) => catalog.projectionsFrom(tool),
  });
  const after = { ...before, entries: before.entries + 1, pool: pooled(before.pool, found) };
  if (entry.type === 'user') return Object.assign(after, userSpoke(before, entry.text));
  if (entry.text) Object.assign(after, modelSpoke(entry.text));
  if (entry.type === 'assistant') return after;
  return Object.assign(after, stepped(before, entry.calls, catalog), {
    spokeBesideCalls: Boolean(entry.text || entry.opaque),
    signs: [...new Set(states.slice(-3).flatMap((state) => [...state.signs]))],
    echoes: states.reduce((sum, state) => sum + state.echoes, 0),
    wasFruitless: states.every((state) => state.isEmpty),
  });
}
