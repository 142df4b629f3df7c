import type { Json, JsonArgs } from '../json';

/** What the predictor knows of a tool. */
export interface ToolShape {
  name: string;
  description: string;
  /** JSON Schema, where the tool has one. */
  schema?: Record<string, unknown>;
  readOnly: boolean;
}

/** What an operator knows before any run has been seen. */
export interface DeclaredRules {
  transitions: { from: string; to: string; probability: number }[];
  /** `argument` of `tool` is found at the JSONPath `path` in the result of `from`. */
  projections: { tool: string; argument: string; from: string; path: string }[];
}

export interface FinishedCall {
  tool: string;
  args: JsonArgs;
  /** Redacted and bounded, so a long string may be cut short. Absent when the call failed or went unrecorded. */
  result?: Json;
}

/** One thing that happened in a session. A step is one reply's calls, made in parallel. */
export type HistoryEntry =
  | { type: 'user'; text: string }
  | { type: 'assistant'; text: string; thinkMs?: number }
  | {
      type: 'step';
      calls: FinishedCall[];
      /** What the model said in the same reply. */
      text?: string;
      /** The reply held reasoning or a signature, which a provider reads back. */
      opaque?: boolean;
      /** From the previous entry to the first call, where known. */
      thinkMs?: number;
    };

/** A finished session, a recording, or an instalment of a long session. */
export interface Episode {
  agent?: string;
  /** The principal, or failing that the id. */
  owner: string;
  history: HistoryEntry[];
  /** How many of the first entries were also the last of the instalment before. */
  overlap?: number;
  /** The session went on, so the end of `history` says nothing of what came next. */
  continues?: boolean;
}

export interface Explanation {
  /** Why this tool, strongest first, each a sentence. */
  reasons: string[];
  /** Where each argument came from, by its name. */
  origins: Record<string, string>;
}

export interface Guess {
  tool: string;
  args: JsonArgs;
  /** That this exact call comes before a result launched after `delayMs` goes stale. */
  probability: number;
  /** That it is in the very next step. */
  nextProbability: number;
  /** How long to hold it back, so that it is still fresh when asked for. */
  delayMs: number;
  explain(): Explanation;
}

/** A whole reply made of these calls, in this order, and nothing else. */
export interface StepGuess {
  calls: Guess[];
  probability: number;
}

export interface Forecast {
  /** Reads, likeliest first. */
  guesses: Guess[];
  /** Likely tools with no guess: a write, or a read whose `missing` arguments cannot be derived. */
  unguessed: { tool: string; probability: number; missing: string[] }[];
  /** The model's likeliest whole replies, likeliest first. */
  nextSteps(): StepGuess[];
  /** How long this agent usually thinks here. */
  thinkMs: number;
  /** Set while a plugged embedder is at work on this moment's words. Once it settles, forecast again. */
  improved?: Promise<void>;
}

export interface ForecastOptions {
  /** How long a result of this tool stays fresh. */
  maxAgeMs(tool: string): number;
  /** How long the model has been thinking already. */
  elapsedMs: number;
  /** What it has streamed of its reply so far. */
  partialText?: string;
}

/** One session's view of the model. */
export interface Forecaster {
  add(entry: HistoryEntry): void;
  forecast(options: ForecastOptions): Forecast;
  /** A cheap copy, to try a future on. */
  fork(): Forecaster;
}

/** Turns texts into vectors for the intent probe. Never awaited on a call's path. */
export type Embedder = (texts: string[]) => Promise<ArrayLike<number>[]>;

/** The learned model as plain JSON. */
export interface SavedModel {
  format: number;
  [part: string]: Json;
}

export interface ModelSummary {
  episodes: number;
  /** `from` is null where the user's message, or the session's start, came before. */
  transitions: { from: string | null; to: string; count: number; probability: number; declared: boolean }[];
  projections: { tool: string; argument: string; origin: string; count: number; share: number; declared: boolean }[];
  /** Guesses binned by their score, on episodes that the model had not yet learned. */
  calibration: { predicted: number; observed: number; count: number }[];
}

export interface Predictor {
  setTools(tools: ToolShape[]): void;
  setRules(rules: DeclaredRules): void;
  open(session: { agent?: string; owner: string }): Forecaster;
  /** Yields every few milliseconds of work, so that the caller can let real calls through. */
  learn(episodes: Episode[]): Generator<void | Promise<void>, void>;
  save(): SavedModel;
  load(model: SavedModel): void;
  describe(): ModelSummary;
}
