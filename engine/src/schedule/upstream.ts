import type { Clock } from '../clock';
import type { Breaker } from './breaker';
import { OneAtATime } from './one-at-a-time';
import type { Verdict } from './trouble';

/** For this long after another session's call, its next one may come at any moment. */
const SHARED_FOR_MS = 30_000;
/** A guess at a one-at-a-time server must be expected to end this far into the model's thinking. */
const SHARE_OF_THINKING = 0.6;

/** A call under way. It holds its place until its handler returns, whether or not it was aborted. */
export interface Running {
  readonly startedAt: number;
  /** Set while it is a guess that may give way to a real call. */
  preempt?: () => void;
}

/** One server's capacity, over all sessions. */
export class Upstream {
  readonly #running = new Set<Running>();
  readonly #guesses = new Set<Running>();
  /** Guesses start only while fewer calls than this, real ones included, are under way. */
  #loadLimit = Infinity;
  #callers = { latest: '', latestAt: -Infinity, otherAt: -Infinity };
  readonly queueing = new OneAtATime();

  constructor(
    private readonly clock: Clock,
    readonly breaker: Breaker,
  ) {}

  get guessCount(): number {
    return this.#guesses.size;
  }

  get idle(): boolean {
    return this.#running.size === 0 && this.queueing.freeAt <= this.clock.now();
  }

  inFlightLimit(most: number): number {
    return this.queueing.holds(this.clock.now()) ? 1 : Math.min(most, Math.ceil(this.#loadLimit));
  }

  /** Why there is no room for a guess, if there is none. */
  crowding(guess: { sessionId: string; most: number; latencyMs: number; thinkLeftMs: number }): string | undefined {
    if (this.#guesses.size >= guess.most) return `Its upstream already has ${guess.most} speculations in flight.`;
    if (this.#running.size >= this.#loadLimit) return 'Its upstream is under load, and real calls need the room.';
    const now = this.clock.now();
    if (!this.queueing.holds(now)) return undefined;
    const { latest, latestAt, otherAt } = this.#callers;
    const shared = now - (latest === guess.sessionId ? otherAt : latestAt) < SHARED_FOR_MS;
    const harmless = this.idle && !shared && guess.latencyMs <= SHARE_OF_THINKING * guess.thinkLeftMs;
    return harmless ? undefined : 'Its upstream handles one call at a time, and a guess could delay a real call.';
  }

  startGuess(call: Running): void {
    this.#running.add(call);
    this.#guesses.add(call);
  }

  /** Also for a guess that a real call has joined. */
  startReal(call: Running, sessionId: string): void {
    const now = this.clock.now();
    const { latest, latestAt, otherAt } = this.#callers;
    this.#callers = { latest: sessionId, latestAt: now, otherAt: latest === sessionId ? otherAt : latestAt };
    if (this.#guesses.delete(call)) return;
    // The limit is half the load at which trouble came, so that is where guesses give way.
    const full = this.queueing.holds(now) || this.#running.size + 1 >= 2 * this.#loadLimit;
    if (full) [...this.#guesses].findLast((guess) => guess.preempt)?.preempt?.();
    this.#running.add(call);
  }

  /** Says whether the call ended ahead of one that started before it. */
  end(call: Running, verdict: Verdict): boolean {
    if (verdict.kind === 'overloaded' || verdict.kind === 'slow') {
      this.#loadLimit = Math.max(1, Math.min(this.#loadLimit, this.#running.size / 2));
    } else if (verdict.kind === 'fine') this.#loadLimit += 1 / this.#loadLimit;
    const [oldest = call] = this.#running;
    this.#running.delete(call);
    this.#guesses.delete(call);
    return oldest.startedAt < call.startedAt;
  }

  reset(): void {
    this.#loadLimit = Infinity;
    this.breaker.reset();
  }
}
