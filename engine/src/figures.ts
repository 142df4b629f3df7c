import type { EngineEvent } from './events';

/** Every figure is a ratio of these sums. They add up over sessions, tools and time. */
export const COUNTERS = [
  'sessions',
  'calls',
  'reads',
  'launches',
  'commits',
  'discards',
  'skips',
  'streamLaunches',
  'streamCommits',
  'streamDiscards',
  'modelCalls',
  'modelLaunches',
  'modelCommits',
  'modelDiscards',
  'waitedMs',
  'savedMs',
  'modelWaitedMs',
  'modelSavedMs',
  'wouldSaveMs',
  'wastedCost',
  'wastedTokens',
  'audits',
  'auditsDiffered',
] as const;

export type Counter = (typeof COUNTERS)[number];
export type Tally = Record<Counter, number>;

export const emptyTally = (): Tally => Object.fromEntries(COUNTERS.map((counter) => [counter, 0])) as Tally;

const LIFE_COUNTERS = {
  prediction: { launch: 'launches', commit: 'commits', discard: 'discards' },
  stream: { launch: 'streamLaunches', commit: 'streamCommits', discard: 'streamDiscards' },
  model: { launch: 'modelLaunches', commit: 'modelCommits', discard: 'modelDiscards' },
} as const;

const lifeCounters = ({ kind, trigger }: { kind: 'tool' | 'model'; trigger: 'prediction' | 'stream' }) =>
  LIFE_COUNTERS[kind === 'model' ? kind : trigger];

/** Adds one event to `tally`, in place. */
export function addEvent(tally: Tally, event: EngineEvent): Tally {
  switch (event.type) {
    case 'session.started':
      tally.sessions++;
      break;
    case 'think.ended':
      tally.modelCalls++;
      tally.modelWaitedMs += event.durationMs;
      break;
    case 'call.ended':
      tally.calls++;
      if (event.readOnly) tally.reads++;
      tally.wouldSaveMs += event.miss?.wouldSaveMs ?? 0;
      break;
    case 'step.ended':
      tally.waitedMs += event.waitedMs;
      tally.savedMs += event.savedMs;
      break;
    case 'speculation.launched':
      tally[lifeCounters(event).launch]++;
      break;
    case 'speculation.committed':
      tally[lifeCounters(event).commit]++;
      // A tool's saving is counted with its step, so that parallel calls count once.
      if (event.kind === 'model') tally.modelSavedMs += event.savedMs;
      break;
    case 'speculation.discarded':
      tally[lifeCounters(event).discard]++;
      tally.wastedCost += event.cost;
      tally.wastedTokens += event.tokens ?? 0;
      break;
    case 'speculation.skipped':
      tally.skips++;
      break;
    case 'audit.checked':
      tally.audits++;
      tally.wastedCost += event.cost;
      if (event.differed) tally.auditsDiffered++;
      break;
    default:
  }
  return tally;
}

/** Adds `other` to `tally`, in place. */
export function addTally(tally: Tally, other: Partial<Tally>): Tally {
  for (const counter of COUNTERS) tally[counter] += other[counter] ?? 0;
  return tally;
}

export const tallyOf = (events: readonly EngineEvent[]): Tally => events.reduce(addEvent, emptyTally());

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

/** A share is null where there is nothing to divide by. */
export function figuresOf(tally: Tally) {
  return {
    ...tally,
    open: tally.launches - tally.commits - tally.discards,
    hitRate: ratio(tally.commits, tally.launches),
    wasteRate: ratio(tally.discards, tally.launches),
    coverage: ratio(tally.commits, tally.reads),
    timeSavedMs: tally.savedMs + tally.modelSavedMs,
    /** Tool calls that no agent asked for, per call that one did. */
    extraLoad: ratio(tally.discards + tally.streamDiscards + tally.audits, tally.calls),
    extraModelCalls: ratio(tally.modelDiscards, tally.modelCalls),
  };
}

export type Figures = ReturnType<typeof figuresOf>;
