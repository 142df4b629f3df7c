import { randomInt, randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { messageOf, REDACTED, type Engine, type SessionOptions } from '@forerun/engine';
import { ServerError } from '../errors';
import type { Agent, Endpoint } from './agent/agent';
import { diceOf } from './dice';
import { JOBS } from './jobs';
import { LANES, type JobId, type Lane, type Race, type RaceUpdate } from './types';

const MAX_RUNNING = 8;
const MAX_KEPT = 100;
export const MAX_SEED = 2 ** 31;

export const LANE_OPTIONS: Record<Lane, SessionOptions> = {
  serial: { speculate: false },
  speculative: { maxRunAhead: 0 },
  'run-ahead': {},
};

interface Log {
  race: Race;
  updates: RaceUpdate[];
  changes: EventEmitter;
}

/** Runs races, and keeps the latest ones' updates for a browser to catch up on. */
export function createRaces(engine: Engine, agent: Agent, endpoint: Endpoint | undefined, signal: AbortSignal) {
  const logs = new Map<string, Log>();
  const running = new Map<string, Promise<void>>();
  // A provider may quote the key that it refuses, and visitors read these errors.
  const hideKey = (text: string) => (endpoint?.apiKey ? text.replaceAll(endpoint.apiKey, REDACTED) : text);

  async function run({ race, updates, changes }: Log) {
    const publish = (update: RaceUpdate) => changes.emit('update', updates.push(update));
    const unsubscribe = engine.subscribe((event) => {
      const lane = race.lanes.find(({ sessionId }) => sessionId === event.sessionId)?.lane;
      if (lane) publish({ type: 'event', lane, event });
    });
    const { seed, speed } = race;
    const job = JOBS[race.job];
    // One lane teaches, or the run would count three times. The showcase never does, or its miss would be learned.
    const teaches = speed === 1 && seed !== job.showcaseSeed;
    const lanes = race.lanes.map(async ({ lane, sessionId: id }) => {
      const session = { ...LANE_OPTIONS[lane], id, learn: teaches && lane === 'speculative' };
      const began = performance.now();
      const outcome = await agent({ job, seed, speed, session, endpoint, signal }).then(
        (answer) => ({ answer }),
        (error) => ({ answer: '', error: hideKey(messageOf(error)) }),
      );
      const durationMs = performance.now() - began;
      await engine.flush();
      publish({ type: 'lane.ended', lane, durationMs, ...outcome });
    });
    await Promise.allSettled(lanes);
    unsubscribe();
    running.delete(race.id);
    publish({ type: 'race.ended' });
  }

  function logOf(id: string): Log {
    const log = logs.get(id);
    if (!log) throw new ServerError('NOT_FOUND', 'This race is no longer kept. Its lanes are under Sessions.');
    return log;
  }

  return {
    start({ job, seed = randomInt(MAX_SEED), speed }: { job: JobId; seed?: number; speed: number }): Race {
      if (running.size >= MAX_RUNNING) {
        throw new ServerError('TOO_MANY_REQUESTS', `${MAX_RUNNING} races are running already. Try again in a moment.`);
      }
      const id = randomUUID();
      const lanes = LANES.map((lane) => ({ lane, sessionId: `${job}-${id.slice(0, 8)}-${lane}` }));
      const race = { id, job, seed, speed, lanes, prompt: JOBS[job].prompt(diceOf(seed)), startedAt: Date.now() };
      const log: Log = { race, updates: [], changes: new EventEmitter().setMaxListeners(0) };
      logs.set(id, log);
      for (const old of logs.keys()) if (logs.size > MAX_KEPT && !running.has(old)) logs.delete(old);
      running.set(id, run(log));
      return race;
    },

    get: (id: string) => logOf(id).race,

    /** Every update from number `from` on, with its number, until the race ends. */
    async *follow(id: string, from = 0, signal?: AbortSignal): AsyncIterable<[number, RaceUpdate]> {
      const { updates, changes } = logOf(id);
      for (let next = from; !signal?.aborted;) {
        const update = updates[next];
        if (update) yield [next++, update];
        else if (running.has(id)) await once(changes, 'update', { signal }).catch(() => {});
        else return;
      }
    },

    settled: () => Promise.all(running.values()),
  };
}
