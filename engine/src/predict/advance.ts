import type { Catalog } from './catalog';
import { gistOfRequest } from './intent/probe';
import { callId, START, USER, type Situation } from './situation';
import { hashJson, hashText } from './text/hash';
import { numbersSaid, wordsSaid } from './text/mentions';
import { WordSet, wordsOf } from './text/words';
import type { FinishedCall, HistoryEntry } from './types';
import { NOTHING, type Found, type Interest } from './values/found';
import { harvest, WIDEST_STEP } from './values/harvest';
import { shortened } from './values/harvest-text';

const REMEMBERED_CALLS = 48;
const VALUES_PER_ORIGIN = 64;
const MOST_ORIGINS = 128;
const MOST_WORDS = 80;
const MOST_TOPIC_WORDS = 110;
const READ_CHARS = 800;
/** Past this many words the filter would claim to hold any word, so it starts again. */
const FILTER_CAPACITY = 1200;

function pooled({ pool, calls }: Situation, found: Found[]): Situation['pool'] {
  if (found.length === 0) return pool;
  // A value older than every remembered call would pass for unused, so it gives way once its origin has newer ones.
  const oldest = calls.length < REMEMBERED_CALLS ? 0 : calls[0]!.entry;
  const merged = new Map(pool);
  for (const [origin, items] of Map.groupBy(found, ({ origin }) => origin)) {
    const room = origin.endsWith('unspaced') ? Math.max(items.length, VALUES_PER_ORIGIN) : VALUES_PER_ORIGIN;
    merged.delete(origin);
    merged.set(origin, items.concat(pool.get(origin)?.filter(({ entry }) => entry >= oldest) ?? NOTHING).slice(0, room));
  }
  for (const origin of merged.keys()) if (merged.size > MOST_ORIGINS) merged.delete(origin);
  return merged;
}

function userSpoke(before: Situation, text: string): Partial<Situation> {
  const said = shortened(text);
  const words = [...new Set(wordsSaid(said))];
  const isFull = before.userWordCount + words.length > FILTER_CAPACITY;
  return {
    userEntry: before.entries,
    userTurns: before.userTurns + 1,
    stepsSinceUser: 0,
    trail: [USER, before.trail[0], before.trail[1]],
    lastTools: NOTHING,
    topic: [...new Set([...words.slice(0, MOST_WORDS), ...before.topic])].slice(0, MOST_TOPIC_WORDS),
    numbers: numbersSaid(said),
    requestGist: gistOfRequest(text),
    request: words.slice(0, MOST_WORDS),
    lastUserWords: WordSet.empty.with(words),
    userWords: (isFull ? before.lastUserWords : before.userWords).with(words),
    userWordCount: words.length + (isFull ? before.request.length : before.userWordCount),
  };
}

function modelSpoke(text: string): Partial<Situation> {
  const words = wordsSaid(shortened(text));
  return { reply: [...new Set(words.slice(-MOST_WORDS / 2))], replyWords: WordSet.empty.with(words) };
}

function stepped(before: Situation, calls: FinishedCall[], catalog: Catalog): Partial<Situation> {
  const made = calls.slice(-REMEMBERED_CALLS).map((call) => ({
    tool: hashText(call.tool),
    id: callId(call),
    names: Object.keys(call.args).map(hashText),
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

function wordsRead({ readWords }: Situation, texts: string[], catalog: Catalog): readonly number[] {
  const words = texts.flatMap((text) => wordsOf(text.slice(0, READ_CHARS)));
  const telling = words.filter((word) => catalog.describedWith(word).length > 0);
  return telling.length > 0 ? [...new Set([...telling, ...readWords])].slice(0, MOST_WORDS) : readWords;
}

/** The situation after one more entry. */
export function advance(before: Situation, entry: HistoryEntry, catalog: Catalog, interest: Interest): Situation {
  const { found, states, texts } = harvest(entry, {
    entry: before.entries,
    interest,
    said: { words: before.userWords, numbers: before.numbers },
    projectionsFrom: (tool) => catalog.projectionsFrom(tool),
  });
  const after = { ...before, entries: before.entries + 1, pool: pooled(before, found) };
  if (entry.type === 'user') return Object.assign(after, userSpoke(before, entry.text));
  if (entry.text) Object.assign(after, modelSpoke(entry.text));
  if (entry.type === 'assistant') return after;
  return Object.assign(after, stepped(before, entry.calls, catalog), {
    readWords: wordsRead(before, texts, catalog),
    spokeBesideCalls: Boolean(entry.text || entry.opaque),
    signs: [...new Set(states.slice(-3).flatMap((state) => [...state.signs]))],
    echoes: states.reduce((sum, state) => sum + state.echoes, 0),
    wasFruitless: states.every((state) => state.isEmpty),
  });
}
