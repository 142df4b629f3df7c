import { type Script, type ScriptCall, slowest } from './script';

/** All that other sessions notice of a run: when it was under way, and what it wrote. */
export interface Footprint {
  id: string;
  principal: string;
  startAt: number;
  durationMs: number;
  writes: (Pick<ScriptCall, 'tool' | 'args' | 'durationMs'> & { afterMs: number })[];
}

export function footprintOf({ id, principal = id, steps }: Script, startAt: number, reads: Set<string>): Footprint {
  const footprint: Footprint = { id, principal, startAt, durationMs: 0, writes: [] };
  for (const { pauseMs, calls } of steps) {
    const afterMs = footprint.durationMs + pauseMs;
    for (const { tool, args, durationMs } of calls) {
      if (!reads.has(tool)) footprint.writes.push({ tool, args, durationMs, afterMs });
    }
    footprint.durationMs = afterMs + slowest(calls);
  }
  return footprint;
}

/** The most runs under way at once. */
export function peakOf(traffic: Footprint[]): number {
  const changes = traffic.flatMap(({ startAt, durationMs }) => [
    { at: startAt, by: 1 },
    { at: startAt + durationMs, by: -1 },
  ]);
  let [open, peak] = [0, 0];
  for (const { by } of changes.sort((a, b) => a.at - b.at || a.by - b.by)) peak = Math.max(peak, (open += by));
  return peak;
}
