import { hashJson, hashText, mix } from './text/hash';
import { WordSet } from './text/words';
import type { FinishedCall } from './types';
import { NOTHING, type Found } from './values/found';

/** In a trail, these stand for the user's message and the session's start. */
export const USER = 1;
export const START = 2;

export interface PastCall {
  tool: number;
  id: number;
  /** The hash of each argument's name, and of its value. */
  names: number[];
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
  /** The numbers in the user's last message. */
  numbers: readonly number[];
  /** The distinct words of the user's last few messages: a task is often stated before its details are asked for. */
  topic: readonly number[];
  reply: readonly number[];
  lastUserWords: WordSet;
  userWords: WordSet;
  userWordCount: number;
  replyWords: WordSet;
  /** The latest words from results in plain text that name or describe some read. */
  readWords: readonly number[];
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
  numbers: NOTHING,
  topic: NOTHING,
  reply: NOTHING,
  lastUserWords: WordSet.empty,
  userWords: WordSet.empty,
  userWordCount: 0,
  replyWords: WordSet.empty,
  readWords: NOTHING,
});
