import { asArguments } from '../episode';
import type { Json } from '../json';
import type { Forecaster, HistoryEntry } from '../predict';
import type { SessionContext } from './context';
import { Instalments, type Instalment } from './instalments';

const MAX_WAITING = 64;
const MAX_REPLY_CHARACTERS = 20_000;

/** A real call, with its payloads redacted on first use. */
export interface CallRecord {
  tool: string;
  key: string | undefined;
  /** The speculation that served it. */
  speculationId?: string;
  args(): Json;
  result(): Json | undefined;
}

/** What has happened in a session. Entries are noted at once, and redacted and read later, off the call's path. */
export class History {
  readonly #waiting: (() => HistoryEntry)[] = [];
  readonly #instalments: Instalments;
  /** The model's words, until it is known whether calls go with them. */
  #reply: { text: string; opaque: boolean; thinkMs: number } | undefined;
  #forecaster: Forecaster | undefined;
  /** When the model last got something to think about. */
  quietSince: number;

  constructor(
    private readonly session: SessionContext,
    private readonly forecasts: boolean,
  ) {
    this.#instalments = new Instalments(session.options.learnEveryCalls);
    this.quietSince = session.now;
  }

  get thinkingMs(): number {
    return this.session.speed * (this.session.now - this.quietSince);
  }

  /** The model's view of everything noted so far. */
  get forecaster(): Forecaster {
    this.#catchUp();
    return this.#openForecaster();
  }

  userSaid(text: string): void {
    this.#endReply();
    this.#note(() => ({ type: 'user', text: this.session.core.redact(text) }));
    this.quietSince = this.session.now;
  }

  modelSaid(text: string, opaque: boolean): void {
    const before = this.#reply;
    const whole = before?.text ? `${before.text.slice(-MAX_REPLY_CHARACTERS)}\n${text}` : text;
    this.#reply = { text: whole, opaque: opaque || (before?.opaque ?? false), thinkMs: this.thinkingMs };
  }

  stepEnded(calls: CallRecord[], thinkMs: number): void {
    const reply = this.#reply;
    this.#reply = undefined;
    this.#note(() => ({
      type: 'step',
      calls: calls.map((call) => ({ tool: call.tool, args: asArguments(call.args()), result: call.result() })),
      text: reply?.text ? this.session.core.redact(reply.text) : undefined,
      opaque: reply?.opaque,
      thinkMs,
    }));
    this.quietSince = this.session.now;
  }

  end(): void {
    this.#endReply();
    this.#catchUp();
    this.#teach(this.#instalments.last());
    this.#forecaster = undefined;
  }

  get #learns(): boolean {
    return this.session.core.policy.learnOnline && this.session.options.learn !== false;
  }

  get #author() {
    const { options, sessionId } = this.session;
    return { agent: options.agent, owner: options.principal ?? sessionId };
  }

  #openForecaster(): Forecaster {
    return (this.#forecaster ??= this.session.core.predictor.open(this.#author));
  }

  #endReply(): void {
    const reply = this.#reply;
    this.#reply = undefined;
    if (reply)
      this.#note(() => ({ type: 'assistant', text: this.session.core.redact(reply.text), thinkMs: reply.thinkMs }));
  }

  #note(entry: () => HistoryEntry): void {
    if (!this.forecasts && !this.#learns) return;
    if (this.#waiting.push(entry) >= MAX_WAITING) this.#catchUp();
    else if (!this.forecasts) this.session.core.background.plan(this.#catchUp);
  }

  readonly #catchUp = (): void => {
    for (const describe of this.#waiting.splice(0)) {
      this.session.core.background.guard('prediction', () => {
        const entry = describe();
        if (this.#learns) this.#teach(this.#instalments.add(entry));
        if (this.forecasts) this.#openForecaster().add(entry);
      });
    }
  };

  #teach(instalment: Instalment | undefined): void {
    const { core } = this.session;
    if (instalment && this.#learns)
      core.background.guard('learning', () => core.learnOnline({ ...this.#author, ...instalment }));
  }
}
