import type { Engine } from '@forerun/engine';
import type { AdapterOptions, ConversationOptions } from '@forerun/engine/ai';

export interface PlainTool {
  name: string;
  description?: string;
  /** A zod object, or JSON Schema. */
  schema: any;
  needsApproval?: boolean;
  run(args: any, call: { signal?: AbortSignal; context: any; callState: () => unknown }): unknown;
}

export interface AgentRequest {
  url: string;
  tools: PlainTool[];
  messages: { role: 'user' | 'assistant'; content: string }[];
  stream?: boolean;
  context?: object;
  session?: ConversationOptions;
  signal?: AbortSignal;
  /** Further fields for the provider's request. */
  extraBody?: Record<string, string>;
  /** Hears what the framework streams to its user. */
  onText?(delta: string): void;
  /** Called from the framework's own hooks, just before and just after each tool call. */
  onTool?(): void;
}

/** One framework's agent loop, behind its adapter. With no engine it runs bare, to compare with. */
export interface Driver {
  name: string;
  /** Its model must write every argument, so no default is ever filled in. */
  strict?: boolean;
  connect(engine?: Engine, options?: AdapterOptions): (request: AgentRequest) => Promise<string>;
}

export const isZod = (schema: object): boolean => '_zod' in schema;
