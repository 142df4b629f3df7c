import { episodeOfEvents, type EngineEvent } from '@forerun/engine';
import type { Runtime } from '../runtime';

/** Teaches the console's model the linked sessions that these events end, so that it describes their traffic too. */
export async function learnFromEnded({ store, project }: Runtime, projectId: string, events: EngineEvent[]) {
  const ended = events.filter((event) => event.type === 'session.ended');
  const { learnOnline, capturePayloads } = project(projectId).engine.policy;
  if (!ended.length || !learnOnline || !capturePayloads) return;
  const tools = await store.tools.list(projectId);
  for (const { sessionKey } of ended) {
    project(projectId).learnLater(episodeOfEvents(await store.events.whole(projectId, sessionKey)), tools);
  }
}
