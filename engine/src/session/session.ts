import type {
  CallOptions,
  ModelContext,
  Observation,
  Session,
  SessionOptions,
  StreamRequest,
  ThinkOptions,
} from '../api';
import { chatDialect } from '../chat-dialect';
import type { Core } from '../core';
import type { EventOf } from '../events';
import { textOf, type ChatMessage } from '../recording';
import { Calls } from './calls';
import { SessionContext } from './context';
import { History } from './history';
import { Planner } from './planner';
import { Thinking } from './thinking';

/** One conversation of one principal. Nothing that it fetches is visible to any other. */
export class LiveSession implements Session {
  readonly id: string;
  readonly key: string;
  ended = false;
  readonly #context: SessionContext;
  readonly #history: History;
  /** A session that runs serially has none. */
  readonly #planner: Planner | undefined;
  readonly #calls: Calls;
  readonly #thinking: Thinking;
  #activeAt: number;
  #idleTimer: unknown;

  constructor(
    core: Core,
    options: SessionOptions,
    private readonly onEnd: () => void,
  ) {
    const context = (this.#context = new SessionContext(core, options));
    const { controlShare } = core.policy;
    const control = options.speculate === false || (controlShare > 0 && core.random() < controlShare);
    this.id = context.sessionId;
    this.key = context.key;
    context.emit({ type: 'session.started', principal: options.principal, control });
    this.#history = new History(context, !control);
    this.#planner = control ? undefined : new Planner(context, this.#history);
    this.#calls = new Calls(context, this.#history, this.#planner);
    this.#thinking = new Thinking(context, this.#planner?.branch, (reply) => {
      this.#said('assistant', reply.text, reply.opaque);
      this.#planner?.replied(reply);
    });
    this.#activeAt = context.now;
    this.#endWhenIdle();
  }

  observe(observation: Observation): void {
    if (this.ended) return;
    this.#touch();
    this.#context.core.background.guard('observe', () => {
      if ('delta' in observation) this.#planner?.streamedText(observation.delta);
      else if ('call' in observation) this.#planner?.streamedCall(observation.call.name, observation.call.args);
      else this.#said(observation.role, textOf(observation.content));
    });
  }

  call(name: string, args: unknown = {}, options: CallOptions = {}): Promise<unknown> {
    this.#touch();
    return this.#calls.call(name, args, options);
  }

  async think<Message extends ChatMessage, Reply extends ChatMessage>(
    messages: Message[],
    ask: (messages: Message[], context: ModelContext) => Reply | Promise<Reply>,
    options?: ThinkOptions,
  ): Promise<Reply> {
    async function* askWhole(history: ChatMessage[], context: ModelContext) {
      yield await ask(history as Message[], context);
    }
    let reply: ChatMessage | undefined;
    for await (reply of this.thinkStream({ ...options, messages, dialect: chatDialect, ask: askWhole }));
    return reply as Reply;
  }

  thinkStream<Message, Chunk>(request: StreamRequest<Message, Chunk>): AsyncIterable<Chunk> {
    this.#touch();
    this.#calls.criticalPath.close();
    return this.#thinking.stream(request) as AsyncIterable<Chunk>;
  }

  async end(): Promise<void> {
    this.close('ended');
    this.#context.core.background.flush();
  }

  close(cause: EventOf<'session.ended'>['cause']): void {
    if (this.ended) return;
    this.ended = true;
    this.#context.core.clock.clearTimeout(this.#idleTimer);
    this.#planner?.stop({ reason: cause === 'closed' ? 'revoked' : 'mispredicted', detail: 'The session ended.' });
    this.#calls.criticalPath.close();
    this.#context.emit({ type: 'session.ended', cause });
    this.#history.end();
    this.onEnd();
  }

  /** The policy, the tools or the host's hold has changed. */
  review(): void {
    this.#planner?.review();
  }

  #said(role: string, text: string, opaque = false): void {
    if (role !== 'user' && role !== 'assistant') return;
    const context = this.#context;
    this.#calls.criticalPath.close();
    if (role === 'user') this.#planner?.userSpoke();
    else this.#planner?.modelSpoke(text !== '' || opaque);
    if (role === 'user' || text) context.emit(() => ({ type: 'message', role, text: context.core.redact(text) }));
    if (role === 'user') this.#history.userSaid(text);
    else this.#history.modelSaid(text, opaque);
  }

  #touch(): void {
    this.#activeAt = this.#context.now;
    this.#context.rememberCaller();
  }

  /** One timer a session, set again only when it fires. */
  #endWhenIdle(): void {
    const { core, now } = this.#context;
    if (this.#calls.busy || this.#thinking.busy) this.#activeAt = now;
    const leftMs = Math.max(this.#activeAt, this.#history.quietSince) + core.policy.sessionIdleMs - now;
    if (leftMs <= 0) this.close('idle');
    else this.#idleTimer = core.clock.setTimeout(() => this.#endWhenIdle(), leftMs);
  }
}
