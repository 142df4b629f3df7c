import type { Clock } from '../clock';
import type { BreakerState } from '../events';
import type { Verdict } from './trouble';

/** Overloads fade with time alone: on a busy server, successes would drown out the few that matter. */
const OVERLOAD_HALF_LIFE_MS = 30_000;
const OVERLOADS = { cautious: 0.25, open: 1.5 };
/** Errors and slow answers count as a share of recent calls. */
const TROUBLE_WEIGHT = 0.1;
const TROUBLE = { cautious: 0.15, open: 0.4 };
const PAUSE_MS = { first: 5000, longest: 300_000, longestAsked: 3_600_000 };
const PROBES_TO_RECOVER = 2;

/** Decides whether guesses at one tool, upstream or model should go on. It never stops a real call. */
export class Breaker {
  #overloads = 0;
  #overloadedAt = 0;
  #trouble = 0;
  #pause: { until: number; probesLeft: number } | undefined;
  #lastPause = { ms: 0, until: -Infinity };
  #reported: BreakerState = 'closed';
  cause = '';

  constructor(
    private readonly clock: Clock,
    private readonly onChange: (state: BreakerState, cause: string) => void,
  ) {}

  get state(): BreakerState {
    const state = this.#currentState();
    if (state !== this.#reported)
      this.onChange((this.#reported = state), state === 'closed' ? 'it recovered' : this.cause);
    return state;
  }

  record(verdict: Verdict, speculative: boolean): void {
    if (verdict.kind === 'neutral') return;
    const before = this.state;
    this.#trouble += TROUBLE_WEIGHT * (Number(verdict.kind === 'slow' || verdict.kind === 'failed') - this.#trouble);
    if (verdict.kind === 'fine') {
      if (before === 'probing' && speculative) this.#passProbe();
    } else if (verdict.kind === 'overloaded') {
      this.#overloads = this.#recentOverloads() + 1;
      this.#overloadedAt = this.clock.now();
      if (before === 'open') this.openFor(this.#lastPause.ms, verdict.cause);
      else if (before === 'probing' || this.#overloads >= OVERLOADS.open) this.#trip(verdict.cause);
      else this.cause = verdict.cause;
      if (verdict.retryAfterMs) this.openFor(Math.min(verdict.retryAfterMs, PAUSE_MS.longestAsked), verdict.cause);
    } else if (before !== 'open') {
      if ((before === 'probing' && speculative) || this.#trouble >= TROUBLE.open) this.#trip(verdict.cause);
      else this.cause = verdict.cause;
    }
    void this.state;
  }

  /** Never shortens a pause that is under way. */
  openFor(ms: number, cause: string): void {
    const until = this.clock.now() + ms;
    if (this.#pause && this.#pause.until > until) return;
    this.#pause = { until, probesLeft: PROBES_TO_RECOVER };
    this.cause = cause;
    void this.state;
  }

  reset(): void {
    this.#overloads = this.#trouble = 0;
    this.#pause = undefined;
    this.#lastPause = { ms: 0, until: -Infinity };
    void this.state;
  }

  /** Each relapse doubles the pause. */
  #trip(cause: string): void {
    const now = this.clock.now();
    const relapsed = now - this.#lastPause.until < PAUSE_MS.longest;
    const ms = relapsed ? Math.min(2 * this.#lastPause.ms, PAUSE_MS.longest) : PAUSE_MS.first;
    this.#lastPause = { ms, until: now + ms };
    this.openFor(ms, cause);
  }

  #passProbe(): void {
    if (!this.#pause || --this.#pause.probesLeft > 0) return;
    this.#pause = undefined;
    this.#trouble = Math.min(this.#trouble, TROUBLE.cautious);
    this.#overloads = Math.min(this.#recentOverloads(), 1);
    this.#overloadedAt = this.clock.now();
  }

  #recentOverloads(): number {
    return (
      this.#overloads && this.#overloads * 0.5 ** ((this.clock.now() - this.#overloadedAt) / OVERLOAD_HALF_LIFE_MS)
    );
  }

  #currentState(): BreakerState {
    if (this.#pause) return this.clock.now() < this.#pause.until ? 'open' : 'probing';
    return this.#trouble > TROUBLE.cautious || this.#recentOverloads() > OVERLOADS.cautious ? 'cautious' : 'closed';
  }
}
