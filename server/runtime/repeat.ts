/** Runs `task` each time `pauseMs` has passed since it last ended. The task deals with its own failures. */
export function repeat(pauseMs: number, task: () => Promise<unknown>, firstAfterMs = pauseMs) {
  let stopped = false;
  const schedule = (ms: number) => setTimeout(() => void task().then(again), ms).unref();
  let timer = schedule(firstAfterMs);
  function again() {
    if (!stopped) timer = schedule(pauseMs);
  }
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
