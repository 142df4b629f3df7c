import type { EngineEvent } from '@forerun/engine';
import { log } from '../log';

type FeedListener = (projectId: string, event: EngineEvent) => void;

/** Every project's events in this process. One listener's fault reaches no other. */
export function createFeed() {
  const listeners = new Set<FeedListener>();
  return {
    emit: (projectId: string, event: EngineEvent) => {
      for (const listener of listeners) {
        try {
          listener(projectId, event);
        } catch (error) {
          log.error(error, 'An event listener failed.');
        }
      }
    },
    subscribe: (listener: FeedListener) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export type Feed = ReturnType<typeof createFeed>;
