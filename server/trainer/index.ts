import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { ServerError } from '../errors';
import type { Store } from '../store';
import { createTrainerThread } from './thread';

const RENEW_MS = 4000;
const RETRY_MS = 500;

export interface TrainerOptions {
  instanceId: string;
  store: Store;
  onSaved(projectId: string): Promise<void>;
}

/** Trains stored models off the event loop. A lease lets one instance at a time train a project. */
export function createTrainer(options: TrainerOptions) {
  const { instanceId, store } = options;
  const thread = createTrainerThread();
  const turn = new Mutex();
  let stopped = false;

  /** False, with nothing done, while another instance is training. */
  async function underLease(projectId: string, task: () => Promise<void>) {
    if (stopped) throw new ServerError('SERVICE_UNAVAILABLE', 'Forerun is shutting down.');
    if (!(await store.models.lease(projectId, instanceId))) return false;
    // A lease that lapses costs only the work: saving checks the version.
    const renewal = setInterval(() => void store.models.lease(projectId, instanceId).catch(() => {}), RENEW_MS);
    try {
      await task();
    } finally {
      clearInterval(renewal);
      await store.models.release(projectId, instanceId);
    }
    return true;
  }

  const whenFree = (projectId: string, task: () => Promise<void>) =>
    turn.runExclusive(async () => {
      while (!(await underLease(projectId, task))) await sleep(RETRY_MS);
    });

  async function train(projectId: string, lessons: string[], lessonIds: number[]) {
    const current = await store.models.newerThan(projectId, -1);
    const { policy } = await store.policy.get(projectId);
    if (stopped) throw new ServerError('SERVICE_UNAVAILABLE', 'Forerun is shutting down.');
    const model = await thread.train({ model: current?.body ?? null, policy, lessons });
    await store.models.save(projectId, current?.version ?? 0, model, lessonIds);
    await options.onSaved(projectId);
  }

  async function learnLessons(projectId: string) {
    const lessons = await store.models.lessons(projectId);
    const [bodies, ids] = [lessons.map(({ body }) => body), lessons.map(({ id }) => id)];
    if (lessons.length) await train(projectId, bodies, ids);
  }

  return {
    /** Resolves once the model has learned the lesson and is saved. */
    teach: (projectId: string, lesson: string) => whenFree(projectId, () => train(projectId, [lesson], [])),

    /** Learns from the oldest lessons that any instance has stored. */
    async catchUp(projectId: string) {
      try {
        await turn.runExclusive(() => underLease(projectId, () => learnLessons(projectId)));
      } catch (error) {
        if (!stopped) throw error;
      }
    },

    forget: (projectId: string) =>
      whenFree(projectId, async () => {
        await store.models.forget(projectId);
        await options.onSaved(projectId);
      }),

    /** Gives up the work under way. Its stored lessons wait for the next trainer. */
    async stop() {
      stopped = true;
      await thread.stop();
      await turn.waitForUnlock();
    },
  };
}

export type Trainer = ReturnType<typeof createTrainer>;
