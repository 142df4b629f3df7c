import type { Clock } from './clock';
import type { BreakerState, Listener, WriteRef } from './events';
import type { Embedder, Episode, ModelSummary, SavedModel } from './predict';
import type { Policy, PolicyInput } from './policy';
import type { ChatMessage, Recording } from './recording';
import type { Scope } from './scope';
import type { Tool, ToolSettings } from './tool';

export interface Write extends WriteRef {
  id: string;
  scope: Scope;
}

/**
 * Tells an engine of the writes made through other instances; it tracks its own in memory. The engine waits at most
 * 50 ms for `begin` or `conflict`. Past that, or on a rejection, the write runs anyway and the commit becomes a miss.
 */
export interface WriteLedger {
  /** Resolves once every other instance's `conflict` would find the write. */
  begin(write: Write): Promise<void>;
  end(write: Write): Promise<void>;
  /** Another instance's write that overlaps `scope`, and is open or ended within the last `withinMs`. */
  conflict(scope: Scope, withinMs: number): Promise<WriteRef | undefined>;
}

export interface EngineOptions {
  tools?: Tool[];
  policy?: PolicyInput;
  clock?: Clock;
  /** From `saveModel`. */
  model?: SavedModel;
  embedder?: Embedder;
  ledger?: WriteLedger;
  /** Takes each finished session in place of the engine's own learner, to learn in another thread. */
  learnElsewhere?: (episode: Episode) => void;
  /** From 0 to 1. Draws control sessions and audits. */
  random?: () => number;
}

export interface SessionOptions {
  id?: string;
  principal?: string;
  /** Which model and prompt: habits differ. */
  agent?: string;
  /** Handed to every handler, real or speculative: the place for credentials. */
  context?: unknown;
  /** Names a separate copy of the data. A write to one copy leaves reads of another fresh. */
  dataset?: string;
  /** False runs this session serially. It is still recorded. */
  speculate?: boolean;
  /** Lowers the policy's `runAhead` for this session. */
  maxRunAhead?: number;
  /** False keeps this session out of online learning. */
  learn?: boolean;
  /** Learns from a long session in instalments of this many calls, 200 by default, and not only at its end. */
  learnEveryCalls?: number;
  /** For a run played this many times faster than life: its timings are scaled back before they count as usual. */
  speed?: number;
  /** Says which tools may run early here, within what the policy allows. */
  mayRunEarly?: (tool: string) => boolean;
}

export type Observation =
  | { role: 'user' | 'assistant'; content: ChatMessage['content'] }
  /** The next piece of the reply that the model is streaming. */
  | { role: 'assistant'; delta: string }
  /** A call that the model has streamed whole. An allowed read starts now, unless a write came before it. */
  | { role: 'assistant'; call: { name: string; args: unknown } };

export interface CallOptions {
  /** Names the call in events. It must be unique within the session. */
  callId?: string;
  signal?: AbortSignal;
  /** Reaches the handler as `extra` if the call really runs. */
  extra?: unknown;
  /** False discards the session's speculations, for a call that carries more than its arguments. */
  reuse?: boolean;
}

/** What the engine needs to know of a model's reply. */
export interface ReplySummary {
  text: string;
  calls: { tool: string; args: unknown }[];
  /** It holds reasoning, a signature or anything else that the provider will read back. */
  opaque: boolean;
  /** The stream carried an error in place of throwing one. */
  failed?: boolean;
  /** Input and output together, where the provider said. */
  tokens?: number;
}

/** A host's message format. */
export interface Dialect<Message, Chunk> {
  /**
   * Equal for two histories only if the provider would read the same from both, call ids aside.
   * Undefined where that cannot be told.
   */
  historyKey(messages: Message[]): string | undefined;
  /** `messages`, then a reply of just these calls, then their results, as the host would send them. */
  withStep(
    messages: Message[],
    calls: { id: string; tool: string; args: unknown; result: unknown }[],
  ): Message[] | Promise<Message[]>;
  summarise(chunks: Chunk[]): ReplySummary;
}

export interface ModelContext {
  signal: AbortSignal;
  /** True for a turn started early: nothing of it may reach a user or a callback. */
  speculative: boolean;
}

export interface ThinkOptions {
  signal?: AbortSignal;
  /** Stands for all else in the request: model, tools, temperature. An early reply is used only under the same key. */
  settingsKey?: string;
  /** False where the provider keeps conversation state or runs tools itself. */
  runAhead?: boolean;
}

export interface StreamRequest<Message, Chunk> extends ThinkOptions {
  messages: Message[];
  dialect: Dialect<Message, Chunk>;
  ask(messages: Message[], context: ModelContext): AsyncIterable<Chunk>;
}

export interface Session {
  readonly id: string;
  /** Unique, where ids need not be. Its events carry it as `sessionKey`. */
  readonly key: string;
  /** An idle session ends by itself. A call after the end still runs, with no speculation. */
  readonly ended: boolean;
  observe(observation: Observation): void;
  call(name: string, args?: unknown, options?: CallOptions): Promise<unknown>;
  /** Routes a model call through the session, in OpenAI chat messages. The reply needs no `observe`. */
  think<Message extends ChatMessage, Reply extends ChatMessage>(
    messages: Message[],
    ask: (messages: Message[], context: ModelContext) => Reply | Promise<Reply>,
    options?: ThinkOptions,
  ): Promise<Reply>;
  /** `think` for a streamed reply in any format. The whole reply is observed; deltas and calls are the caller's to report. */
  thinkStream<Message, Chunk>(request: StreamRequest<Message, Chunk>): AsyncIterable<Chunk>;
  end(): Promise<void>;
}

/** A tool as data: what the console stores, and what crosses the console link. */
export interface ToolDeclaration extends ToolSettings {
  name: string;
  description: string;
  schema?: Record<string, unknown>;
  upstream?: string;
  suggestsReadOnly?: boolean;
  /** A digest of the name, upstream, schema and binding. A permission is granted for one identity. */
  identity: string;
}

export interface ToolHealth {
  tool: string;
  /** The worse of the tool's breaker and its upstream's. */
  state: BreakerState;
  cause?: string;
  /** The upstream's present limit on speculations in flight. */
  inFlightLimit: number;
  /** The tool's usual latency. */
  baselineMs?: number;
}

export interface Waste {
  /** A tool's name, or `MODEL_TOOL`. */
  tool: string;
  calls: number;
  cost: number;
  tokens: number;
}

export interface Engine {
  /** The same id and principal give the same session, until it ends. */
  session(options?: SessionOptions): Session;
  /** Events arrive in order, off the calls' path. Returns a function that unsubscribes. */
  subscribe(listener: Listener): () => void;
  readonly policy: Policy;
  /** Replaces the policy, for running sessions too. */
  setPolicy(policy: PolicyInput): void;
  /** Replaces the tools. */
  setTools(tools: Tool[]): void;
  /** Adds these tools, replacing any of the same name. */
  addTools(tools: Tool[]): void;
  tools(): ToolDeclaration[];
  health(): ToolHealth[];
  /** Closes a tool's breaker, and its upstream's, and forgets a failed audit. */
  resetBreaker(tool: string): void;
  /** An outside system has changed something. With an empty scope, everything is outdated. Resolves once other instances can tell. */
  announceWrite(write?: Omit<Scope, 'naming'> & { source?: string }): Promise<void>;
  /** Holds speculation back for a reason of the host's, such as a lost database. Undefined lifts it. */
  hold(reason: string | undefined): void;
  /** Counts the last hour's waste of other instances against the budgets. Replaces the previous report. */
  setWasteElsewhere(waste: Waste[]): void;
  learn(recordings: Recording[]): Promise<void>;
  learnEpisodes(episodes: Episode[]): Promise<void>;
  saveModel(): SavedModel;
  loadModel(model: SavedModel): void;
  describeModel(): ModelSummary;
  /** Delivers the events still queued, and waits for online learning. */
  flush(): Promise<void>;
  /** Ends every session, and flushes. */
  close(): Promise<void>;
}
