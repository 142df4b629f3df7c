import { addEvent, type EventOf, type SessionEvent, type Tally } from '@forerun/engine/events';
import { addLatency } from './latency';
import { add, type Sums } from './sums';

function addCall(sums: Sums, { durationMs, miss, sessionId }: EventOf<'call.ended'>) {
  addLatency(sums, durationMs);
  if (!miss) return;
  add(sums, `miss:${miss.cause}`);
  add(sums, `missMs:${miss.cause}`, durationMs);
  if (!miss.outdatedBy) return;
  const { tool, sessionId: writer } = miss.outdatedBy;
  add(sums, `lostTo:${tool}`);
  add(sums, `lostMs:${tool}`, durationMs);
  if (writer === undefined || writer === sessionId) return;
  add(sums, `lostToOthers:${tool}`);
  add(sums, `lostToOthersMs:${tool}`, durationMs);
}

/**
 * Adds one event to the engine's counters, and to the finer ones that dashboards break them down by.
 * `ranMs` is how long a speculation that ends here kept its upstream busy.
 */
export function foldEvent(sums: Tally & Sums, event: SessionEvent, ranMs: number) {
  addEvent(sums, event);
  if (event.type === 'call.ended') addCall(sums, event);
  if (event.type === 'speculation.skipped') add(sums, `skip:${event.reason}`);
  if (!('trigger' in event) || event.kind !== 'tool' || event.trigger !== 'prediction') return;
  if (event.type === 'speculation.committed') add(sums, 'hiddenMs', event.savedMs);
  if (event.type === 'speculation.discarded') {
    add(sums, `discard:${event.reason}`);
    add(sums, 'wastedMs', ranMs);
  }
}

/** The counters that `event` raises and that sessions can be listed by, under the same names. */
export function outcomesOf(event: SessionEvent): string[] {
  switch (event.type) {
    case 'call.ended':
      if (!event.miss) return [];
      return [`miss:${event.miss.cause}`, ...(event.miss.outdatedBy ? [`lostTo:${event.miss.outdatedBy.tool}`] : [])];
    case 'speculation.committed':
      if (event.kind === 'model') return ['modelCommits'];
      return [event.trigger === 'stream' ? 'streamCommits' : 'commits'];
    case 'speculation.discarded':
      if (event.kind === 'model') return ['modelDiscards'];
      return event.trigger === 'stream' ? ['streamDiscards'] : ['discards', `discard:${event.reason}`];
    case 'speculation.skipped':
      return [`skip:${event.reason}`];
    case 'audit.checked':
      return event.differed ? ['auditsDiffered'] : [];
    default:
      return [];
  }
}
