import type { Footprint } from '@forerun/engine/replay';

/** Starts each run as soon as one of `lanes` is free. With `apart`, it also waits for its principal's last run to end. */
export function schedule(runs: Footprint[], lanes: number, apart: boolean): Footprint[] {
  const queues = new Map<string, { runs: Footprint[]; leftMs: number; freeAt: number }>();
  for (const run of runs) {
    const key = apart ? run.principal : '';
    const queue = queues.getOrInsert(key, { runs: [], leftMs: 0, freeAt: 0 });
    queue.runs.push(run);
    queue.leftMs += run.durationMs;
  }
  // Staggered, so that the lanes do not start in step.
  const freeAt = Array.from({ length: lanes }, (_, lane) => 1 + (lane * 30_000) / lanes);
  return runs.map(() => {
    const lane = freeAt.indexOf(Math.min(...freeAt));
    const startOf = (queue: { freeAt: number }) => Math.max(freeAt[lane]!, queue.freeAt);
    // The principal with most left goes first, so that the lanes stay full to the end.
    const [queue] = [...queues.values()]
      .filter(({ runs }) => runs.length)
      .sort((a, b) => startOf(a) - startOf(b) || b.leftMs - a.leftMs);
    const run = { ...queue!.runs.shift()!, startAt: startOf(queue!) };
    queue!.leftMs -= run.durationMs;
    freeAt[lane] = run.startAt + run.durationMs;
    if (apart) queue!.freeAt = freeAt[lane];
    return run;
  });
}

/** The same run by another customer, about other things. */
export function twinOf(run: Footprint, copy: number): Footprint {
  const renamed = (args: unknown): unknown =>
    JSON.parse(JSON.stringify(args), (_, value: unknown) => (typeof value === 'string' ? `${value}/${copy}` : value));
  const writes = run.writes.map((write) => ({ ...write, args: renamed(write.args) }));
  return { ...run, id: `${run.id}/${copy}`, principal: `${run.principal}/${copy}`, writes };
}

/** How many runs are under way, on average, at the middle of those that are played. */
export function meanOverlap(traffic: Footprint[], played: Set<string>): number {
  const middles = traffic.filter(({ id }) => played.has(id)).map(({ startAt, durationMs }) => startAt + durationMs / 2);
  const openAt = (at: number) =>
    traffic.filter(({ startAt, durationMs }) => startAt <= at && at < startAt + durationMs).length;
  return middles.reduce((sum, at) => sum + openAt(at), 0) / middles.length;
}
