import { hash } from 'node:crypto';
import { fingerprint } from '../fingerprint';
import { stepsOf, type ChatMessage, type RecordedCall, type Recording } from '../recording';

export interface ReplayRecording extends Recording {
  /** A customer or a task. No group is both learned and played. By default the principal, or else the id. */
  group?: string;
  /** Its tools were timed by spans, so even a very short duration is real. */
  measured?: boolean;
  /** Ids of calls whose arguments the log left out. No guess can be judged against these. */
  blindCalls?: string[];
}

/** What stands in for a timing that the logs lack. */
export const ASSUMED = { toolMs: [800, 1500], thinkMs: 3000, userMs: 1500, longestThinkMs: 30_000 } as const;
const LONGEST_USER_MS = 20 * 60_000;

export interface Timing {
  /** Whether the gap between a call's and its result's timestamps is the tool's latency. */
  trustTimestamps: boolean;
  /** Gives every tool this latency, whatever was recorded. */
  toolMs?: number;
}

export interface ScriptCall {
  id: string;
  tool: string;
  args: unknown;
  key: string;
  result: string;
  durationMs: number;
  timed: boolean;
  blind: boolean;
}

export interface ScriptStep {
  role: 'user' | 'assistant';
  message: ChatMessage;
  text: string;
  pauseMs: number;
  timed: boolean;
  calls: ScriptCall[];
}

/** A recording with every timing filled in. */
export interface Script {
  id: string;
  agent?: string;
  principal?: string;
  group: string;
  startAt?: number;
  steps: ScriptStep[];
}

/** A stable number for a text, evenly spread. */
export const spread = (text: string) => parseInt(hash('sha1', text, 'hex').slice(0, 12), 16);

export const keyOf = (tool: string, args: unknown) => fingerprint(tool, args) ?? JSON.stringify([tool, args]);

export const groupOf = ({ group, principal, id }: ReplayRecording) => group ?? principal ?? id;

/** The same call always takes the same time, early or not. */
export function assumedLatency(key: string) {
  const [least, most] = ASSUMED.toolMs;
  return least + (spread(key) % (most - least + 1));
}

export function scriptOf(recording: ReplayRecording, timing: Timing): Script {
  const { id, agent, principal, measured, messages } = recording;
  const blind = new Set(recording.blindCalls);
  let count = 0;
  const callOf = ({ id: loggedId, tool, args, result = '', durationMs }: RecordedCall): ScriptCall => {
    const key = keyOf(tool, args);
    const recorded = timing.toolMs === undefined && (measured || timing.trustTimestamps) ? durationMs : undefined;
    const ms = recorded ?? timing.toolMs ?? assumedLatency(key);
    const timed = recorded !== undefined;
    return { id: `call_${++count}`, tool, args, key, result, durationMs: ms, timed, blind: blind.has(loggedId ?? '') };
  };

  const steps = stepsOf(recording).map(({ role, message, text, pauseMs, calls: made }, index): ScriptStep => {
    const calls = made.map(callOf);
    const { timestamp, ...untimed } = message;
    const tool_calls = calls.map(({ id, tool, args }) => ({
      id,
      type: 'function',
      function: { name: tool, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
    }));
    // A run starts with its first message, and an opening greeting keeps nobody waiting.
    const opens = index === 0 && (role === 'user' || !calls.length);
    const [assumed, longest] =
      role === 'user' ? [ASSUMED.userMs, LONGEST_USER_MS] : [ASSUMED.thinkMs, ASSUMED.longestThinkMs];
    return {
      role,
      message: calls.length ? { ...untimed, tool_calls } : untimed,
      text,
      pauseMs: opens ? 0 : Math.min(longest, pauseMs ?? assumed),
      timed: opens || pauseMs !== undefined,
      calls,
    };
  });
  const startAt = new Date(messages.find(({ timestamp }) => timestamp)?.timestamp ?? NaN).getTime() || undefined;
  return { id, agent, principal, group: groupOf(recording), startAt, steps };
}

export const slowest = (calls: ScriptCall[]) => calls.reduce((most, call) => Math.max(most, call.durationMs), 0);

export const callsOf = (script: Script) => script.steps.flatMap((step) => step.calls);
