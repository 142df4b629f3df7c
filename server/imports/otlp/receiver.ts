import { ServerError } from '../../errors';
import type { Runtime } from '../../runtime';
import type { Thread } from '../../threads';
import { startImportsThread } from '../in-thread';
import { LIMITS } from '../limits';
import type { ImportsThread } from '../worker';
import type { Encoding } from './request';

const HOUR_MS = 3_600_000;
const IDLE_MS = 60_000;

/** Takes OTLP exports into a project's logs. Its thread exists only while they keep coming. */
export function createReceiver({ store, project }: Runtime) {
  let thread: Thread<ImportsThread> | undefined;
  let idle: NodeJS.Timeout | undefined;
  let waiting = 0;

  async function stop() {
    clearTimeout(idle);
    await thread?.stop();
  }

  function reader() {
    if (thread) return thread.api.reading;
    thread = startImportsThread();
    void thread.exited.then(() => (thread = undefined));
    return thread.api.reading;
  }

  return {
    stop,
    /** Resolves once the spans are stored. The body is read only when there is room for it. */
    receive: async (projectId: string, readBody: () => Promise<Uint8Array>, encoding: Encoding) => {
      if (waiting >= LIMITS.otlpAtOnce) throw new ServerError('TOO_MANY_REQUESTS', 'Too many exports are waiting.');
      waiting++;
      clearTimeout(idle);
      try {
        const body = await readBody();
        const { batches, tools, rejected } = await reader().otlp(body, encoding, project(projectId).engine.policy);
        const file = { id: `otlp:${Math.floor(Date.now() / HOUR_MS)}:${projectId}`, projectId, name: null };
        if (tools.length) await store.imports.addTools(projectId, tools, LIMITS.tools);
        for (const batch of batches) await store.imports.addRecords(file, batch);
        return rejected;
      } finally {
        if (!--waiting) idle = setTimeout(() => void stop(), IDLE_MS).unref();
      }
    },
  };
}
