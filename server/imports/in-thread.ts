import { startThread } from '../threads';
import type { ImportsThread } from './worker';

/** V8 lets a heap grow more slowly the lower its limit. This one has room for the largest logs that are allowed. */
export const startImportsThread = () =>
  startThread<ImportsThread>('imports', { maxOldGenerationSizeMb: 640, maxYoungGenerationSizeMb: 24 });

/** Runs `task` with a thread of its own, so that live calls never wait. An abort ends the thread at once. */
export async function inThread<Result>(signal: AbortSignal, task: (api: ImportsThread) => Promise<Result>) {
  signal.throwIfAborted();
  const thread = startImportsThread();
  const stop = () => void thread.stop();
  signal.addEventListener('abort', stop);
  try {
    return await task(thread.api);
  } finally {
    signal.removeEventListener('abort', stop);
    await thread.stop();
  }
}
