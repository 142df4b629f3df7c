import type { ToolHealth } from '../api';
import type { Clock } from '../clock';
import type { BreakerState, EventOf } from '../events';
import type { RegisteredTool } from '../tools/registry';
import { Baseline } from './baseline';
import { Breaker } from './breaker';
import type { Verdict } from './trouble';
import { Upstream, type Running } from './upstream';

const BY_SEVERITY: BreakerState[] = ['closed', 'cautious', 'probing', 'open'];
const AUDITS = { kept: 10, differedToStop: 3, stopForMs: 3_600_000 };

export type BreakerChange = Pick<EventOf<'breaker.changed'>, 'level' | 'name' | 'state' | 'cause'>;

/** A call under way, as its tool's health sees it. */
export interface Watch extends Running {
  /** A real call has joined this guess. */
  join(): void;
  /** It was given up as too slow. */
  timeOut(): void;
  end(verdict: Verdict): void;
}

/** How one tool has been answering, over all sessions. */
export class ToolCondition {
  readonly latency = new Baseline();
  /** Its latency when nothing else was under way at its upstream. */
  readonly #alone = new Baseline();
  #audits: boolean[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly breaker: Breaker,
    readonly upstream: Upstream,
  ) {}

  /** The tool's breaker or its upstream's, whichever is worse. */
  get worstBreaker(): Breaker {
    const shared = this.upstream.breaker;
    return BY_SEVERITY.indexOf(shared.state) > BY_SEVERITY.indexOf(this.breaker.state) ? shared : this.breaker;
  }

  watch({ sessionId, speed }: { sessionId: string; speed: number }, speculative: boolean): Watch {
    const { upstream } = this;
    const alone = upstream.idle;
    const startedAt = this.clock.now();
    let timedOut = false;
    const watch: Watch = {
      startedAt,
      join: () => upstream.startReal(watch, sessionId),
      timeOut: () => {
        timedOut = true;
        this.breaker.record({ kind: 'slow', cause: 'its speculations time out' }, true);
      },
      end: (given) => {
        const endedAt = this.clock.now();
        const answered = given.kind === 'fine';
        const slow = answered && this.latency.add(speed * (endedAt - startedAt));
        const verdict: Verdict = slow ? { kind: 'slow', cause: 'it is slower than usual' } : given;
        const overtook = upstream.end(watch, verdict);
        const timed = answered && speed === 1;
        if (timed) upstream.queueing.answered({ startedAt, endedAt, aloneMs: this.#alone.meanMs, overtook });
        else if (given.kind === 'neutral') upstream.queueing.abandoned(startedAt, this.#alone.meanMs);
        if (timed && alone) this.#alone.add(endedAt - startedAt);
        if (!timedOut || verdict.kind === 'overloaded') this.breaker.record(verdict, speculative);
        if (upstream.breaker !== this.breaker) upstream.breaker.record(verdict, speculative);
      },
    };
    if (speculative) upstream.startGuess(watch);
    else upstream.startReal(watch, sessionId);
    return watch;
  }

  recordAudit(differed: boolean): void {
    this.#audits = [...this.#audits, differed].slice(-AUDITS.kept);
    if (differed && this.#audits.filter(Boolean).length >= AUDITS.differedToStop) {
      this.breaker.openFor(AUDITS.stopForMs, 'its answers change between a speculation and the real call');
    }
  }

  reset(): void {
    this.#audits = [];
    this.breaker.reset();
    this.upstream.reset();
  }

  describe(tool: string, mostInFlight: number): ToolHealth {
    const { state, cause } = this.worstBreaker;
    const inFlightLimit = this.upstream.inFlightLimit(mostInFlight);
    return {
      tool,
      state,
      cause: state === 'closed' ? undefined : cause,
      inFlightLimit,
      baselineMs: this.latency.meanMs,
    };
  }
}

export class Health {
  readonly #tools = new Map<string, ToolCondition>();
  readonly #upstreams = new Map<string, Upstream>();

  constructor(
    private readonly clock: Clock,
    private readonly onChange: (change: BreakerChange) => void,
  ) {}

  of({ name, declaration: { identity, upstream } }: RegisteredTool): ToolCondition {
    return this.#tools.getOrInsertComputed(identity, () => {
      const breaker = this.newBreaker('tool', name);
      const server = upstream === undefined ? new Upstream(this.clock, breaker) : this.#upstream(upstream);
      return new ToolCondition(this.clock, breaker, server);
    });
  }

  keepOnly(tools: RegisteredTool[]): void {
    const identities = new Set(tools.map((tool) => tool.declaration.identity));
    for (const identity of this.#tools.keys()) if (!identities.has(identity)) this.#tools.delete(identity);
  }

  newBreaker(level: BreakerChange['level'], name: string): Breaker {
    return new Breaker(this.clock, (state, cause) => this.onChange({ level, name, state, cause }));
  }

  #upstream(name: string): Upstream {
    return this.#upstreams.getOrInsertComputed(name, () => new Upstream(this.clock, this.newBreaker('upstream', name)));
  }
}
