import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from './clock';

interface Timer {
  at: number;
  run: () => void;
}

/** Time that moves only when it is driven. Promises and deferred work settle between any two timers. */
export class VirtualClock implements Clock {
  #now: number;
  /** Latest first, so that the next one is popped. */
  readonly #timers: Timer[] = [];
  readonly #deferred: (() => void)[] = [];
  #drivers = 0;

  constructor(startAt = 0) {
    this.#now = startAt;
  }

  now(): number {
    return this.#now;
  }

  setTimeout(run: () => void, ms: number): unknown {
    const timer = { at: this.#now + Math.max(0, ms), run };
    this.#timers.splice(this.#timers.findLastIndex((other) => other.at > timer.at) + 1, 0, timer);
    return timer;
  }

  clearTimeout(handle: unknown): void {
    const index = this.#timers.lastIndexOf(handle as Timer);
    if (index >= 0) this.#timers.splice(index, 1);
  }

  defer(run: () => void): void {
    this.#deferred.push(run);
    this.#runDeferredIfUndriven();
  }

  /** Rejects with the signal's reason on abort. */
  sleep(ms: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => {
        this.clearTimeout(timer);
        reject(signal?.reason as Error);
      };
      const timer = this.setTimeout(() => {
        signal?.removeEventListener('abort', abort);
        resolve();
      }, ms);
      signal?.addEventListener('abort', abort, { once: true });
    });
  }

  /** Moves time on until `work` settles. With no timer left, it waits in real time for work that is not on the clock. */
  async run<Result>(work: Promise<Result>, patienceMs = 10_000): Promise<Result> {
    let settled = false;
    const settle = () => (settled = true);
    work.then(settle, settle);
    this.#drivers++;
    try {
      for (let idleSince = performance.now(); ;) {
        await nextTurn();
        if (this.#deferred.length) this.#runDeferred();
        else if (settled) return await work;
        else if (!this.#fireNext()) {
          if (performance.now() - idleSince < patienceMs) continue;
          throw new Error('The work never settled, and no timer is left on the clock');
        }
        idleSince = performance.now();
      }
    } finally {
      this.#drivers--;
      this.#runDeferredIfUndriven();
    }
  }

  advance(ms: number): Promise<void> {
    // The second sleep queues behind whatever else falls due at that moment.
    return this.run(this.sleep(ms).then(() => this.sleep(0)));
  }

  #fireNext(): boolean {
    const timer = this.#timers.pop();
    if (!timer) return false;
    this.#now = timer.at;
    timer.run();
    return true;
  }

  #runDeferred(): void {
    for (const run of this.#deferred.splice(0)) run();
  }

  #runDeferredIfUndriven(): void {
    if (!this.#drivers && this.#deferred.length) setImmediate(() => this.#drivers || this.#runDeferred());
  }
}
