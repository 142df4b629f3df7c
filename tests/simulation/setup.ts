import type { Dice } from './dice';

/** The world's tools. `then` is what the simulated model usually calls next. */
export const TOOLS = {
  find: { system: 'north', then: ['open', 'peek'] },
  open: { system: 'north', then: ['trace'] },
  peek: { system: 'south', then: ['find'] },
  trace: { system: 'south', then: ['quote', 'find'] },
  quote: { system: 'south', then: ['edit'], costPerCall: 2 },
  edit: { system: 'north', then: ['open'], writes: true },
  move: { system: 'south', then: ['peek'], writes: true },
};
export const NAMES = Object.keys(TOOLS);
export const READS = NAMES.filter((name) => !TOOLS[name].writes);
/** The tools' schema refuses the last, which results offer all the same. */
export const IDS = ['key-1', 'key-2', 'key-3', 'bad-4'];
export const isValid = (args) => IDS.slice(0, 3).includes(args.id);

export const RULES = {
  transitions: NAMES.flatMap((from) =>
    TOOLS[from].then.map((to, place) => ({ from, to, probability: place ? 0.8 : 0.97 })),
  ),
  projections: NAMES.flatMap((from) =>
    TOOLS[from].then.map((tool) => ({ tool, argument: 'id', from, path: '$.next' })),
  ),
};

/** One seed's circumstances. Each kind of fault is absent from many seeds, so that it cannot mask the others. */
export function setupOf({ pick, chance }: Dice) {
  return {
    sessions: pick([1, 1, 2, 2, 3, 4]),
    turns: pick([2, 2, 3, 3, 6]),
    instances: chance(0.2) ? 2 : 1,
    faultShare: pick([0, 0, 0.15, 0.4]),
    storm: chance(0.15),
    meddling: chance(0.4),
    /** How late the engine's timers fire. */
    lateMs: pick([0, 0, 0, 3000]),
    replicaLagMs: pick([0, 0, 800]),
    scoping: pick(['none', 'system', 'entity', 'entity']),
    learnOnline: chance(0.01),
    policy: {
      threshold: pick([0.3, 0.6, 0.75, 0.75]),
      maxAgeMs: pick([10_000, 2500]),
      timeoutMs: pick([3000, 1000]),
      maxInFlightPerUpstream: pick([64, 64, 1]),
      maxWastedCallsPerHour: pick([undefined, undefined, undefined, 1]),
      auditShare: pick([0, 0, 0, 0.5]),
      runAhead: pick([0, 0, 3]),
    },
  };
}

export type Setup = ReturnType<typeof setupOf>;
