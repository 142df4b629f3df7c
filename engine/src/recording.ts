import { ForerunError } from './errors';
import { isRecord } from './json';

export interface ChatToolCall {
  id?: string;
  type?: string;
  function?: { name: string; arguments?: unknown };
}

/** An OpenAI chat message. */
export interface ChatMessage {
  role: string;
  content?: string | readonly unknown[] | null;
  tool_calls?: readonly ChatToolCall[] | null;
  tool_call_id?: string;
  /** When it was complete: ISO 8601, or epoch milliseconds. */
  timestamp?: string | number;
}

export interface Recording {
  id: string;
  agent?: string;
  principal?: string;
  messages: ChatMessage[];
}

export interface RecordedCall {
  id?: string;
  tool: string;
  /** Parsed, or the text as it came if that is not JSON. */
  args: unknown;
  /** Absent when none was recorded. */
  result?: string;
  durationMs?: number;
}

/** A user's or the model's message, with the calls that it made and their results. */
export interface RecordedStep {
  role: 'user' | 'assistant';
  message: ChatMessage;
  text: string;
  /** Since the message before, where both have a timestamp. */
  pauseMs?: number;
  calls: RecordedCall[];
}

export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return '';
  return content.flatMap((part) => (isRecord(part) && typeof part.text === 'string' ? [part.text] : [])).join('\n');
}

export function argumentsOf(call: ChatToolCall): unknown {
  const given = call.function?.arguments ?? '';
  if (typeof given !== 'string') return given;
  try {
    return given.trim() ? JSON.parse(given) : {};
  } catch {
    return given;
  }
}

const epochMsOf = ({ timestamp }: ChatMessage) =>
  typeof timestamp === 'number' ? timestamp : Date.parse(timestamp ?? '');

function msBetween(earlier: ChatMessage | undefined, later: ChatMessage): number | undefined {
  const ms = earlier ? epochMsOf(later) - epochMsOf(earlier) : NaN;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

function checkMessages(recording: Recording): void {
  const refuse = (cause: string) => {
    const name = isRecord(recording) ? ` "${recording.id}"` : '';
    throw new ForerunError('invalid-recording', `Recording${name}: ${cause}`);
  };
  if (!isRecord(recording) || !Array.isArray(recording.messages)) refuse('`messages` must be a list');
  for (const [index, message] of recording.messages.entries()) {
    if (!isRecord(message) || typeof message.role !== 'string') refuse(`message ${index} has no role`);
    const calls: unknown = message.tool_calls ?? [];
    if (!Array.isArray(calls) || !calls.every(isRecord)) refuse(`message ${index}: \`tool_calls\` must list calls`);
  }
}

export function stepsOf(recording: Recording): RecordedStep[] {
  checkMessages(recording);
  const steps: RecordedStep[] = [];
  // Ids may repeat from one reply to the next, so a result answers the latest call with its id.
  const awaited = new Map<string | undefined, { call: RecordedCall; askedIn: ChatMessage }[]>();
  for (const [index, message] of recording.messages.entries()) {
    const { role } = message;
    if (role === 'tool') {
      const asked = awaited.get(message.tool_call_id)?.shift();
      if (!asked) continue;
      asked.call.result = isRecord(message.content) ? JSON.stringify(message.content) : textOf(message.content);
      asked.call.durationMs = msBetween(asked.askedIn, message);
    } else if (role === 'user' || role === 'assistant') {
      const calls = (message.tool_calls ?? []).flatMap((call): RecordedCall[] =>
        typeof call.function?.name === 'string'
          ? [{ id: call.id, tool: call.function.name, args: argumentsOf(call) }]
          : [],
      );
      for (const call of calls) awaited.set(call.id, []);
      for (const call of calls) awaited.get(call.id)?.push({ call, askedIn: message });
      const pauseMs = msBetween(recording.messages[index - 1], message);
      steps.push({ role, message, text: textOf(message.content), pauseMs, calls });
    }
  }
  return steps;
}
