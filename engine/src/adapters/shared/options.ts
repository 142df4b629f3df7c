import type { Engine, SessionOptions, Tool, ToolSettings } from '../../index';

export type HostEngine = Pick<Engine, 'session' | 'addTools' | 'announceWrite'>;

export interface AdapterOptions {
  /** Declares these tools read-only, and allows them to run early. */
  speculate?: string[];
  /** Further settings, by tool. A tool named in neither place counts as a write until an operator says otherwise. */
  tools?: Record<string, ToolSettings & Pick<Tool, 'upstream' | 'binding' | 'isFailure'>>;
}

/** With no `id`, a session ends with the agent's final reply. */
export type ConversationOptions = Omit<SessionOptions, 'context'>;

/** A framework's tool, as one turn of one conversation has it. */
export interface HostTool {
  name: string;
  description?: string;
  schema?: Record<string, unknown>;
  /** Runs it with this turn's credentials. Absent where it needs approval, has a guardrail, or cannot be reached. */
  runEarly?: (args: unknown, signal: AbortSignal) => unknown;
}

/** What the adapters read of a message, whatever its framework. */
export interface Utterance {
  role: 'user' | 'assistant';
  text: string;
  callIds: string[];
}
