import type { Json, JsonArgs } from './json';
import type { Explanation } from './predict';

export const DISCARD_REASONS = [
  'mispredicted',
  'outdated-by-write',
  'outdated-by-user',
  'expired',
  'timed-out',
  'failed',
  'revoked',
  'pre-empted',
] as const;

export const SKIP_REASONS = [
  'not-read-only',
  'not-allowed',
  'under-threshold',
  'arguments-unknown',
  'no-slot',
  'backing-off',
  'over-budget',
] as const;

export type DiscardReason = (typeof DISCARD_REASONS)[number];
export type SkipReason = (typeof SKIP_REASONS)[number];

/** `stream`: the model had already streamed the call, so it is no prediction and is counted apart. */
export type Trigger = 'prediction' | 'stream';

/** A write, as those it outdates know it. `tool` names the source when an outside system announced it. */
export interface WriteRef {
  tool: string;
  sessionId?: string;
}

/** Why a real read was not served by a speculation. */
export interface Miss {
  cause: SkipReason | DiscardReason | 'wrong-arguments' | 'not-predicted';
  /** The guess that came closest: this very call, else this tool, else the likeliest. */
  nearest?: { tool: string; args?: JsonArgs; probability: number; explanation?: Explanation };
  outdatedBy?: WriteRef;
  /** Set when the call was foreseen in time, and only permission was lacking. */
  wouldSaveMs?: number;
}

/** A model speculation's `tool` is this name, so that it can share a table with the tools. */
export const MODEL_TOOL = '(model)';

interface OfSpeculation {
  speculationId: string;
  kind: 'tool' | 'model';
  trigger: Trigger;
  tool: string;
}

/** Arguments, results and text are redacted and bounded, and absent when payload capture is off. */
export type SessionEventBody =
  | { type: 'session.started'; principal?: string; control: boolean }
  | { type: 'session.ended'; cause: 'ended' | 'idle' | 'closed' }
  | { type: 'message'; role: 'user' | 'assistant'; text?: string }
  | { type: 'think.started'; thinkId: string }
  | { type: 'think.ended'; thinkId: string; durationMs: number; failed: boolean; speculationId?: string }
  | { type: 'call.started'; callId: string; tool: string; readOnly: boolean; args?: Json }
  | {
      type: 'call.ended';
      callId: string;
      tool: string;
      readOnly: boolean;
      /** How long the agent waited. */
      durationMs: number;
      /** Set when a speculation served it. */
      speculationId?: string;
      result?: Json;
      error?: string;
      miss?: Miss;
    }
  /** Calls made in parallel have all ended. `tool` and `callId` name the one on the critical path. */
  | { type: 'step.ended'; callId: string; tool: string; waitedMs: number; savedMs: number }
  | ({
      type: 'speculation.launched';
      /** The speculation whose result this one builds on. */
      parentId?: string;
      args?: JsonArgs;
      probability: number;
      explanation?: Explanation;
    } & OfSpeculation)
  /** Its result is in, and waits to be asked for. */
  | ({ type: 'speculation.ready'; durationMs: number } & OfSpeculation)
  | ({
      type: 'speculation.committed';
      how: 'ready' | 'joined';
      /** The call or the think that took it. */
      takenBy: string;
      savedMs: number;
    } & OfSpeculation)
  | ({
      type: 'speculation.discarded';
      reason: DiscardReason;
      detail?: string;
      outdatedBy?: WriteRef;
      cost: number;
      /** Of a model speculation: as the provider reported them, or estimated where it was cut off. */
      tokens?: number;
    } & OfSpeculation)
  | {
      type: 'speculation.skipped';
      tool: string;
      args?: JsonArgs;
      probability: number;
      reason: SkipReason;
      /** A sentence that says what stood in the way. */
      detail: string;
    }
  | { type: 'audit.checked'; speculationId: string; tool: string; differed: boolean; cost: number };

export type BreakerState = 'closed' | 'cautious' | 'open' | 'probing';

export type EngineEventBody =
  | { type: 'breaker.changed'; level: 'tool' | 'upstream' | 'model'; name: string; state: BreakerState; cause: string }
  /** Something beside the calls went wrong, and the engine went on. */
  | { type: 'fault'; where: string; message: string };

export type SessionEvent = SessionEventBody & { at: number; sessionId: string; sessionKey: string; agent?: string };
export type EngineEvent =
  SessionEvent | (EngineEventBody & { at: number; sessionId?: undefined; sessionKey?: undefined });
export type EventOf<Type extends EngineEvent['type']> = Extract<EngineEvent, { type: Type }>;
export type Listener = (event: EngineEvent) => void;
