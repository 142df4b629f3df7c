import type { Engine, Session, SessionOptions, Tool } from '@forerun/engine';
import type { Caller, Connections } from '../connectors/mcp/tool';

/** A client's own connection to an MCP server. */
export interface Line {
  /** All that its calls carry besides their arguments. A guess serves only a call with the same. */
  carries: string;
  guess: Caller;
  mayRunEarly: (tool: string) => boolean;
}

/** One agent's session with the engine, which starts again if it has ended for want of use. */
export class Conversation implements Connections {
  readonly #lines = new Map<string, Line | undefined>();
  /** The engine holds a session for as long as it lives, and no longer. */
  #session?: WeakRef<Session>;

  constructor(
    readonly engine: Engine,
    private readonly options: SessionOptions,
  ) {}

  get session(): Session {
    const live = this.#session?.deref();
    if (live && !live.ended) return live;
    const mayRunEarly = (tool: string) =>
      (this.options.mayRunEarly?.(tool) ?? true) &&
      this.#lines.values().every((line) => line?.mayRunEarly(tool) ?? true);
    const session = this.engine.session({ ...this.options, context: this, mayRunEarly });
    this.#session = new WeakRef(session);
    return session;
  }

  callerFor(upstream: string) {
    return this.#lines.get(upstream)?.guess;
  }

  /** Sends this tool's upstream's guesses over `line` from now on. False if earlier ones carried something else. */
  useLine({ upstream = '' }: Tool, line: Line | undefined): boolean {
    const isSame = !this.#session || this.#lines.get(upstream)?.carries === line?.carries;
    this.#lines.set(upstream, line);
    return isSame;
  }

  /** Calls a connector's tool over the connector's own connection. */
  call(tool: Tool, args: unknown, signal: AbortSignal) {
    const reuse = this.useLine(tool, undefined);
    return this.session.call(tool.name, args, { signal, reuse });
  }

  async end() {
    await this.#session?.deref()?.end();
  }
}
