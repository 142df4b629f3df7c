import { figuresOf, tallyOf, type EngineEvent } from '@forerun/engine/events';
import { criticalPath } from './critical-path';
import { tracksOf } from './rows';
import { spansOf, type Stored } from './spans';

/** One session on the timeline. A race has several. */
export interface LaneInput {
  title?: string;
  description?: string;
  /** Of a stored session, whose large payloads load on demand. */
  sessionKey?: string;
  events: readonly Stored<EngineEvent>[];
}

export function laneOf({ events, ...rest }: LaneInput, index: number) {
  const spans = spansOf(events, index);
  const origin = events[0]?.at ?? 0;
  const ended = events.findLast(({ type }) => type === 'session.ended');
  const lastAt = (events.at(-1)?.at ?? 0) - origin;
  return {
    ...rest,
    spans,
    origin,
    ended: ended !== undefined,
    // An idle session ends long after its work did, and that wait would squeeze the work into a corner.
    lastAt: ended ? spans.reduce((last, span) => Math.max(last, span.end ?? lastAt), 0) : lastAt,
    tracks: tracksOf(spans),
    critical: criticalPath(spans),
    figures: figuresOf(tallyOf(events)),
  };
}

export type Lane = ReturnType<typeof laneOf>;
