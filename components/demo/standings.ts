import { figuresOf, tallyOf, type EngineEvent } from '@forerun/engine/events';
import type { Lane, RaceUpdate } from '@/server/demo/types';

/** How one lane of a race stands after these updates. */
export function standingOf(lane: Lane, updates: readonly RaceUpdate[]) {
  const own = updates.filter((update) => 'lane' in update && update.lane === lane);
  const events = own.flatMap((update) => (update.type === 'event' ? [update.event] : []));
  return {
    lane,
    events,
    figures: figuresOf(tallyOf(events)),
    finish: own.find((update) => update.type === 'lane.ended'),
  };
}

export type Standing = ReturnType<typeof standingOf>;

/** Time spent waiting for steps that were reads and nothing else. Parallel calls count once. */
export function readWaitOf(events: readonly EngineEvent[]) {
  let total = 0;
  let wrote = false;
  for (const event of events) {
    if (event.type === 'call.ended') wrote ||= !event.readOnly;
    if (event.type !== 'step.ended') continue;
    if (!wrote) total += event.waitedMs;
    wrote = false;
  }
  return total;
}
