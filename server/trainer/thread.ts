import { startThread, type Thread } from '../threads';
import type { TrainerThread, TrainingJob } from './worker';

const IDLE_MS = 10_000;

/** The thread that learns. It exists only while there is work, so that its memory is given back. */
export function createTrainerThread() {
  let thread: Thread<TrainerThread> | undefined;
  let idle: NodeJS.Timeout | undefined;

  async function stop() {
    clearTimeout(idle);
    const stopping = thread;
    thread = undefined;
    await stopping?.stop();
  }

  return {
    /** One job at a time. */
    async train(job: TrainingJob) {
      clearTimeout(idle);
      thread ??= startThread<TrainerThread>('trainer');
      try {
        const model = await thread.api.train(job);
        idle = setTimeout(() => void stop(), IDLE_MS).unref();
        return model;
      } catch (error) {
        await stop();
        throw error;
      }
    },
    stop,
  };
}
