import { randomUUID } from 'node:crypto';
import { Mutex } from 'async-mutex';
import { refusalOf } from '../errors';
import { log } from '../log';
import type { Store } from '../store';
import type { Job } from '../store/imports/jobs';

const HEARTBEAT_MS = 500;

export interface Running {
  id: string;
  signal: AbortSignal;
  show: (progress: Pick<Job, 'stage' | 'share'>) => void;
}

/** Runs long work in the background, one job at a time in this process, and keeps its progress in the store. */
export function createJobs(store: Store, stopping: AbortSignal) {
  const turn = new Mutex();
  const running = new Set<Promise<void>>();

  async function run(projectId: string, id: string, work: (running: Running) => Promise<void>) {
    const cancel = new AbortController();
    const stop = () => cancel.abort();
    // The trainer cannot be interrupted from here, and a shutdown must not wait for it.
    const abandoned = Promise.withResolvers<never>();
    const abandon = () => {
      stop();
      abandoned.reject(new Error('Shutting down'));
    };
    stopping.addEventListener('abort', abandon);
    let progress: Partial<Job> = {};
    const beat = async () => (await store.imports.updateJob(projectId, id, progress)) || stop();
    const heartbeat = setInterval(() => void beat().catch(() => {}), HEARTBEAT_MS);
    let outcome: Partial<Job> | undefined;
    try {
      const job: Running = { id, signal: cancel.signal, show: (latest) => (progress = latest) };
      await Promise.race([turn.runExclusive(() => work(job)), abandoned.promise]);
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal && !cancel.signal.aborted) log.error(error, 'Work on imported logs failed.');
      const cause = refusal?.message ?? "It failed. The server's log says why.";
      outcome = { error: stopping.aborted ? 'The server stopped before this was done. Start it again.' : cause };
    }
    clearInterval(heartbeat);
    stopping.removeEventListener('abort', abandon);
    await store.imports.updateJob(projectId, id, outcome);
  }

  return {
    /** Resolves once the job is queued. */
    async start(projectId: string, kind: Job['kind'], work: (running: Running) => Promise<void>) {
      const id = randomUUID();
      await store.imports.startJob(projectId, id, kind);
      const done = run(projectId, id, work)
        .catch((error: unknown) => log.error(error, "A job's outcome could not be saved."))
        .finally(() => running.delete(done));
      running.add(done);
    },
    settled: () => Promise.all(running),
  };
}
