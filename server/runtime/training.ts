import type { ProjectHost } from './project';
import type { Projects } from './projects';

export const ROUND_MS = 3000;
const MAX_REST_MS = 60_000;
const REST_PER_WORK = 4;

/**
 * Online learning, as a task to repeat. A round writes the whole model and every instance loads it, so under steady
 * traffic the rounds grow rarer, to one a minute, and take at most a fifth of one core.
 */
export function trainingRounds({ store, health, trainer }: ProjectHost, projects: Projects) {
  let [restMs, restUntil] = [0, 0];
  return async () => {
    const began = performance.now();
    if (began < restUntil) return;
    let waiting: string[] = [];
    await health.watch('training', async () => (waiting = await store.models.projectsWithLessons()));
    for (const { id } of projects.all()) {
      if (waiting.includes(id)) await health.watch('training', () => trainer.catchUp(id), id);
      else health.recover('training', id);
    }
    const now = performance.now();
    restMs = waiting.length ? Math.min(MAX_REST_MS, restMs * 1.5 + 1000) : 0;
    restUntil = now + Math.max(restMs, (now - began) * REST_PER_WORK);
  };
}
