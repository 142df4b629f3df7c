import type { EngineEvent } from '@forerun/engine/events';

export const JOB_IDS = ['shortage', 'credit', 'audit'] as const;
export const LANES = ['serial', 'speculative', 'run-ahead'] as const;
export const SPEEDS = [1, 2, 4, 8] as const;
export const MODES = ['normal', 'slow', 'overloaded'] as const;

export type JobId = (typeof JOB_IDS)[number];
export type Lane = (typeof LANES)[number];
export type Mode = (typeof MODES)[number];

/** One seeded job, run once in each lane. */
export interface Race {
  id: string;
  job: JobId;
  seed: number;
  speed: number;
  /** What the user asked the agent. */
  prompt: string;
  startedAt: number;
  lanes: { lane: Lane; sessionId: string }[];
}

export type RaceUpdate =
  | { type: 'event'; lane: Lane; event: EngineEvent }
  | { type: 'lane.ended'; lane: Lane; durationMs: number; answer: string; error?: string }
  | { type: 'race.ended' };

/** How the sample services behave, and when they go back to normal. */
export interface Conditions {
  mode: Mode;
  until?: number;
}

export interface BatchProgress {
  total: number;
  /** Finished runs, the failed ones among them. */
  done: number;
  failed: number;
  running: boolean;
}
