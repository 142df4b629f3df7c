export interface Clock {
  /** Milliseconds. The system clock counts from the epoch. */
  now(): number;
  setTimeout(run: () => void, ms: number): unknown;
  clearTimeout(handle: unknown): void;
  /** Runs `run` once the caller has its answer. `setImmediate` by default. */
  defer?(run: () => void): void;
}

export const systemClock: Clock = {
  // Monotonic, so that setting the wall clock back cannot make an old result look fresh.
  now: () => performance.timeOrigin + performance.now(),
  setTimeout: (run, ms) => setTimeout(run, ms).unref(),
  clearTimeout: (handle) => clearTimeout(handle as NodeJS.Timeout),
};
