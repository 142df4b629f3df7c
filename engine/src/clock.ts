export interface Clock {
  /** Milliseconds. The system clock counts from the epoch. */
  now(): number;
  setTimeout(run: () => void, ms: number): unknown;
  clearTimeout(handle: unknown): void;
  /** Runs `run` once the caller has its answer. `setImmediate` by default. */
  defer?(run: () => void): void;
}

/** Neither a wall clock that is set back nor a machine that sleeps can make an old result look fresh. */
function steadyEpochTime(): () => number {
  let origin = performance.timeOrigin;
  return () => {
    const elapsed = performance.now();
    origin = Math.max(origin, Date.now() - elapsed);
    return origin + elapsed;
  };
}

export const systemClock: Clock = {
  now: steadyEpochTime(),
  setTimeout: (run, ms) => setTimeout(run, ms).unref(),
  clearTimeout: (handle) => clearTimeout(handle as NodeJS.Timeout),
};
