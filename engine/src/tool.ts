/** The part of a Standard Schema (zod, valibot, arktype) that the engine uses. */
export interface StandardSchema {
  readonly '~standard': {
    readonly validate: (value: unknown) => { issues?: unknown } | Promise<{ issues?: unknown }>;
    readonly jsonSchema?: { readonly input: (options: { target: 'draft-07' }) => Record<string, unknown> };
  };
}

export interface ToolContext {
  signal: AbortSignal;
  speculative: boolean;
  /** The shadow headers for a speculation; empty for a real call. */
  headers: Record<string, string>;
  principal: string | undefined;
  sessionId: string;
  /** The session's `context`, such as its credentials. */
  context: unknown;
  /** The caller's `extra`. A speculation has no caller, and so none. */
  extra?: unknown;
}

/** What a policy may set for one tool, and what the tool may propose for itself in code. */
export interface ToolSettings {
  readOnly?: boolean;
  allowSpeculative?: boolean;
  threshold?: number;
  timeoutMs?: number;
  maxAgeMs?: number;
  replicaLagMs?: number;
  /** Writes to one system leave reads of another fresh. */
  system?: string;
  /** Templates over the arguments, such as `order:{order_id}`. `{$principal}` is the session's principal. */
  scopes?: string[];
  costPerCall?: number;
  maxWastedCallsPerHour?: number;
  maxWastedCostPerHour?: number;
  /** The share of commits that are run again, to see whether the answer moved. */
  auditShare?: number;
}

export interface Tool extends ToolSettings {
  name: string;
  description?: string;
  inputSchema?: Record<string, unknown> | StandardSchema;
  /** Tools of one upstream share its breaker and its capacity. By default each tool is its own. */
  upstream?: string;
  /** The address or statement behind the tool. A permission lapses when it changes. */
  binding?: string;
  /** The upstream says that it only reads. That is a hint for an operator, never a permission. */
  suggestsReadOnly?: boolean;
  /** Where the result is an envelope: the part to search, record and audit. The agent still gets all of it. */
  contentOf?(result: unknown): unknown;
  /** Marks a returned value as a failure. A real call still gets it; a speculation is discarded. */
  isFailure?(result: unknown): boolean;
  // A method, so that a handler may declare its own argument type.
  handler(args: unknown, context: ToolContext): unknown;
}
