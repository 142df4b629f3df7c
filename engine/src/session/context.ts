import { AsyncResource } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import type { SessionOptions } from '../api';
import type { Core } from '../core';
import type { SessionEventBody } from '../events';
import { fillTemplates, type Scope } from '../scope';
import type { ToolContext } from '../tool';
import type { RegisteredTool } from '../tools/registry';

/** Who a session is, and what follows from that. Its parts share it. */
export class SessionContext {
  readonly key = randomUUID();
  readonly sessionId: string;
  readonly speed: number;
  #caller = new AsyncResource('forerun');

  constructor(
    readonly core: Core,
    readonly options: SessionOptions,
  ) {
    this.sessionId = options.id ?? this.key;
    this.speed = options.speed ?? 1;
  }

  get now(): number {
    return this.core.clock.now();
  }

  /** A function is called later, off the call's path. */
  emit(body: SessionEventBody | (() => SessionEventBody)): void {
    if (!this.core.events.heard) return;
    const stamp = { at: this.now, sessionId: this.sessionId, sessionKey: this.key, agent: this.options.agent };
    this.core.events.emit(() => ({ ...(typeof body === 'function' ? body() : body), ...stamp }));
  }

  /** Hosts keep credentials in AsyncLocalStorage, and background work would otherwise run in some other session's. */
  rememberCaller(): void {
    this.#caller = new AsyncResource('forerun');
  }

  asCaller<Result>(run: () => Result): Result {
    return this.#caller.runInAsyncScope(run);
  }

  scopeOf({ settings: { system, scopes } }: RegisteredTool, args: unknown): Scope {
    const { dataset, principal } = this.options;
    return {
      dataset,
      system,
      naming: this.core.tools.naming,
      entities: this.core.background.guard('scope', () => fillTemplates(scopes, args, principal)),
    };
  }

  toolContext(signal: AbortSignal, speculationId?: string): ToolContext {
    const { principal, context } = this.options;
    const headers: Record<string, string> = speculationId
      ? { 'X-Agent-Speculative': 'true', 'X-Speculative-Trace-ID': speculationId, 'Sec-Purpose': 'prefetch' }
      : {};
    return { signal, speculative: speculationId !== undefined, headers, principal, sessionId: this.sessionId, context };
  }
}
