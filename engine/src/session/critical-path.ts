import type { SessionContext } from './context';

/** Through a gateway, parallel calls arrive one by one, and a committed one may end before the next is in. */
const PARALLEL_WITHIN_MS = 20;

/** Reports each step's wait and saving. Parallel calls count once, by the one that would have ended last. */
export class CriticalPath {
  #step: { startedAt: number; endedAt: number; serialEnd: number; callId: string; tool: string } | undefined;
  #open = 0;
  #timer: unknown;

  constructor(private readonly session: SessionContext) {}

  callStarted(callId: string, tool: string): void {
    const { now } = this.session;
    if (this.#step && now - this.#step.startedAt >= PARALLEL_WITHIN_MS) this.close();
    this.#open++;
    this.#step ??= { startedAt: now, endedAt: now, serialEnd: now, callId, tool };
  }

  /** `serialEnd` is when the call would have ended with no speculation. */
  callEnded(callId: string, tool: string, serialEnd: number): void {
    const { now, core } = this.session;
    const step = this.#step;
    this.#open--;
    if (!step) return;
    step.endedAt = now;
    if (serialEnd > step.serialEnd) Object.assign(step, { serialEnd, callId, tool });
    // With no saving to count twice, there is no need to wait for company.
    const waitMs = step.serialEnd > now ? step.startedAt + PARALLEL_WITHIN_MS - now : 0;
    if (waitMs <= 0) this.close();
    else this.#timer ??= core.clock.setTimeout(() => this.close(), waitMs);
  }

  /** Ends the step, unless a call of it is still under way. */
  close(): void {
    if (this.#timer !== undefined) this.session.core.clock.clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#step || this.#open) return;
    const { startedAt, endedAt, serialEnd, callId, tool } = this.#step;
    this.#step = undefined;
    const savedMs = Math.max(0, serialEnd - endedAt);
    this.session.emit({ type: 'step.ended', callId, tool, waitedMs: endedAt - startedAt, savedMs });
  }
}
