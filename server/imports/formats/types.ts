export type Format = 'chat' | 'responses' | 'anthropic' | 'otlp' | 'spans' | 'langfuse';

export interface LoggedCall {
  /** Empty where the log gives none. */
  id: string;
  name: string;
  /** JSON text. Absent where the log left it out. */
  args?: string;
}

/** A message in any log's dialect, reduced to what a replay needs. Times are epoch milliseconds. */
export interface LoggedMessage {
  role: 'user' | 'assistant' | 'tool';
  text?: string;
  calls?: LoggedCall[];
  /** Of a tool's result: the call that it answers. */
  callId?: string;
  /** The reply held reasoning that the provider reads back. */
  opaque?: boolean;
  at?: number;
}

export interface Run {
  id?: string;
  /** Runs of one group, such as a customer or a task, are never both learned and played. */
  group?: string;
  principal?: string;
  agent?: string;
  messages: LoggedMessage[];
  /** Its tools were timed by spans. */
  measured?: boolean;
  /** The Responses API can keep the history itself: a request then names the response that it continues. */
  responseId?: string;
  continues?: string;
}

export interface Span {
  traceId: string;
  spanId: string;
  parentId?: string;
  kind: 'tool' | 'model' | 'agent' | 'other';
  start?: number;
  end?: number;
  session?: string;
  principal?: string;
  model?: string;
  /** Of a tool span. */
  call?: LoggedCall;
  result?: string;
  /** Of a model span: what it was sent since its last reply, and then its reply. */
  messages?: LoggedMessage[];
}

export interface LoggedTool {
  name: string;
  description?: string;
  inputSchema?: Record<string, unknown>;
}

/** Where the readers put what they find. */
export interface Sink {
  run(run: Run): void;
  span(span: Span): void;
  tool(tool: LoggedTool): void;
}
