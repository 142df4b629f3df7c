import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServerError } from '../errors';
import type { Agent } from './agent/agent';
import { diceOf, times } from './dice';
import { JOBS } from './jobs';
import { MAX_SEED } from './races';
import type { BatchProgress } from './types';

/** They overlap rather than hurry, so the dashboards get true latencies. */
const FULL_BATCH = { runs: 200, startEveryMs: 175, speed: 1 };

/** Fills the dashboards with runs of the simulated agent. It never uses an endpoint, which would be charged. */
export function createBatch(agent: Agent, signal: AbortSignal, { runs, startEveryMs, speed } = FULL_BATCH) {
  let progress: BatchProgress | null = null;
  let finished: Promise<unknown> = Promise.resolve();

  async function runOne(batch: BatchProgress, index: number) {
    const seed = randomInt(MAX_SEED);
    const job = diceOf(seed).pick('job', ['shortage', 'shortage', 'credit', 'audit'] as const);
    // A tenth run serially, to measure the gain against, and a fifth run ahead.
    const session = {
      id: `${job}-${randomUUID().slice(0, 8)}`,
      speculate: index % 10 !== 9,
      maxRunAhead: index % 5 === 2 ? undefined : 0,
    };
    try {
      await sleep(index * startEveryMs, undefined, { signal });
      await agent({ job: JOBS[job], seed, speed, session, signal });
    } catch {
      batch.failed++;
    }
    batch.running = ++batch.done < batch.total;
  }

  return {
    start(): BatchProgress {
      if (progress?.running) throw new ServerError('TOO_MANY_REQUESTS', 'A batch is running already.');
      const batch = (progress = { total: runs, done: 0, failed: 0, running: true });
      finished = Promise.all(times(runs, (index) => runOne(batch, index)));
      return batch;
    },
    progress: () => progress,
    settled: () => finished,
  };
}
