import type { ReplySummary, StreamRequest } from '../api';
import { digestOf } from '../fingerprint';
import { MODEL_TOOL } from '../events';
import { verdictOnError } from '../schedule/trouble';
import type { SessionContext } from './context';
import type { Outcome } from './run-tool';
import { Speculation } from './speculation';

/** A request in whatever format its host uses. The engine only hands messages and chunks back to the dialect. */
export type ModelRequest = StreamRequest<unknown, unknown>;

const CHARACTERS_PER_TOKEN = 4;

/** Equal for two requests only if the model would be asked the same. */
export function requestKey({ dialect, messages, settingsKey }: ModelRequest): string | undefined {
  const history = dialect.historyKey(messages);
  return history === undefined ? undefined : digestOf([settingsKey ?? null, history]);
}

export const estimateTokens = (messages: unknown[]): number =>
  Math.ceil(JSON.stringify(messages).length / CHARACTERS_PER_TOKEN);

/** A turn of the model's, started on a predicted history. Its reply is held back until that history comes true. */
export class EarlyTurn extends Speculation<ReplySummary> {
  readonly #chunks: unknown[] = [];
  #onProgress: (() => void) | undefined;
  #tokens: number;

  constructor(
    session: SessionContext,
    private readonly request: ModelRequest,
    readonly key: string,
    { tokens, ...origin }: { probability: number; parentId: string | undefined; tokens: number },
    onChange: () => void,
  ) {
    super(session, { kind: 'model', trigger: 'prediction', tool: MODEL_TOOL }, onChange);
    this.#tokens = tokens;
    void this.launch(
      () => origin,
      () => this.#ask(),
    ).then(() => this.#onProgress?.());
  }

  /** Its whole reply, once that is in and sound. */
  get reply(): ReplySummary | undefined {
    return this.result?.outcome.ended === 'well' ? this.result.outcome.value : undefined;
  }

  /** The chunks so far, in order, and then the rest as they come. Returns how it ended. */
  async *replay(): AsyncGenerator<unknown, Outcome<ReplySummary>> {
    for (let next = 0; ;) {
      // With nothing passed on yet, a failed reply can still be replaced by a real one.
      if (this.result && (next === this.#chunks.length || (next === 0 && !this.reply))) return this.result.outcome;
      if (next < this.#chunks.length) yield this.#chunks[next++];
      else await new Promise<void>((resolve) => (this.#onProgress = resolve));
    }
  }

  protected get spend() {
    return { calls: 1, cost: 0, tokens: this.#tokens };
  }

  protected get maxAgeMs(): number {
    return this.session.core.policy.maxAgeMs;
  }

  /** A model may think for longer than any tool should take, so only age limits it. */
  protected readonly timeoutMs = Infinity;

  protected onTimeout(): void {}

  protected onClaimOrClose(): void {}

  async #ask(): Promise<Outcome<ReplySummary>> {
    const { request } = this;
    const { signal } = this.abort;
    const breaker = this.session.core.modelBreaker;
    try {
      for await (const chunk of request.ask([...request.messages], { signal, speculative: true })) {
        if (this.phase === 'discarded') signal.throwIfAborted();
        this.#chunks.push(chunk);
        this.#onProgress?.();
      }
      const value = request.dialect.summarise(this.#chunks);
      this.#tokens = value.tokens ?? this.#tokens;
      if (!signal.aborted) breaker.record(value.failed ? verdictOnError(undefined) : { kind: 'fine' }, true);
      return { ended: value.failed ? 'failure' : 'well', value };
    } catch (error) {
      if (!signal.aborted) breaker.record(verdictOnError(error), true);
      return { ended: 'threw', error };
    }
  }
}
