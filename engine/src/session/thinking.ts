import type { ReplySummary } from '../api';
import { verdictOnError } from '../schedule/trouble';
import type { Branch } from './branch';
import type { SessionContext } from './context';
import type { EarlyTurn, ModelRequest } from './early-turn';
import { failureOf } from './speculation';

/** A session's model calls: each is served by a turn that was started early, or made. */
export class Thinking {
  #count = 0;
  #open = 0;

  constructor(
    private readonly session: SessionContext,
    private readonly branch: Branch | undefined,
    private readonly onReply: (reply: ReplySummary) => void,
  ) {}

  get busy(): boolean {
    return this.#open > 0;
  }

  async *stream(request: ModelRequest): AsyncGenerator<unknown, void> {
    const { session, branch } = this;
    const { now: startedAt } = session;
    const thinkId = `think-${++this.#count}`;
    session.emit({ type: 'think.started', thinkId });
    const early = request.signal?.aborted ? undefined : branch?.think(request);
    let reply: ReplySummary | undefined;
    this.#open++;
    try {
      reply = (early && (yield* this.#take(early, thinkId, request.signal))) ?? (yield* this.#ask(request));
    } finally {
      this.#open--;
      const speculationId = early?.phase === 'committed' ? early.id : undefined;
      const failed = !reply || reply.failed === true;
      session.emit({ type: 'think.ended', thinkId, durationMs: session.now - startedAt, failed, speculationId });
      if (reply && !failed) this.onReply(reply);
      else branch?.flush({ reason: 'mispredicted', detail: 'The turn before it did not finish.' });
    }
  }

  /** Returns undefined if the early turn failed with nothing passed on, so that a real one can take its place. */
  async *#take(
    early: EarlyTurn,
    thinkId: string,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<unknown, ReplySummary | undefined> {
    early.claim(signal);
    try {
      const chunks = early.replay();
      let next = await chunks.next();
      const passedOn = !next.done;
      for (; !next.done; next = await chunks.next()) yield next.value;
      const outcome = next.value;
      if (outcome.ended === 'well') early.commit(thinkId);
      else early.giveUp(failureOf(outcome));
      if (outcome.ended !== 'well' && !passedOn && !signal?.aborted) return undefined;
      if (outcome.ended === 'threw') throw outcome.error;
      return outcome.value;
    } finally {
      early.giveUp({ reason: 'revoked', detail: 'The agent stopped reading the reply.' });
    }
  }

  async *#ask(request: ModelRequest): AsyncGenerator<unknown, ReplySummary> {
    const { background, modelBreaker } = this.session.core;
    const { messages, signal = new AbortController().signal } = request;
    const chunks: unknown[] = [];
    try {
      for await (const chunk of request.ask(messages, { signal, speculative: false })) {
        chunks.push(chunk);
        yield chunk;
      }
    } catch (error) {
      if (!signal.aborted) modelBreaker.record(verdictOnError(error), false);
      throw error;
    }
    const reply = background.guard('prediction', () => request.dialect.summarise(chunks)) ?? {
      text: '',
      calls: [],
      opaque: true,
    };
    modelBreaker.record(reply.failed ? verdictOnError(undefined) : { kind: 'fine' }, false);
    return reply;
  }
}
