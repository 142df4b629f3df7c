import { startThread } from '../threads';
import { frugally } from './frugally';
import type { ImportsThread } from './worker';

/** The heap has room for the largest logs that are allowed. */
export const startImportsThread = () =>
  startThread<ImportsThread>('imports', { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 12 });

/** Runs `task` with a thread of its own, so that live calls never wait. An abort ends the thread at once. */
export async function inThread<Result>(signal: AbortSignal, task: (api: ImportsThread) => Promise<Result>) {
  signal.throwIfAborted();
  const thread = startImportsThread();
  const stop = () => void thread.stop();
  signal.addEventListener('abort', stop);
  try {
    return await frugally(() => task(thread.api));
  } finally {
    signal.removeEventListener('abort', stop);
    await thread.stop();
  }
}
