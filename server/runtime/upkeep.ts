import type { Settings } from '../settings';
import type { Part } from './health';
import type { Project, ProjectHost } from './project';
import { repeat } from './repeat';

/** Online learning takes about a fifth of one core, however busy the agents are. */
const REST_PER_WORK = 4;
const MAX_REST_MS = 120_000;
const REST_AFTER_FAILURE_MS = 10_000;

/** The runtime's background work. Returns a function that stops it. */
export function startUpkeep(host: ProjectHost, projects: () => Project[], settings: Settings) {
  const { store, health, trainer, ledger, instanceId } = host;
  const forEach = (part: Part, task: (project: Project) => Promise<unknown>) => async () => {
    for (const project of projects()) await health.watch(part, () => task(project), project.id);
  };

  // A notice is lost if its sender dies just after the change, so policy and models are also read now and then.
  const refresh = forEach('loading', async (project) => {
    await project.loadPolicy();
    await project.loadModel();
    project.engine.setWasteElsewhere(await store.events.wasteElsewhere(project.id, instanceId));
  });

  let restUntil = 0;
  async function train() {
    const began = performance.now();
    if (began < restUntil) return;
    const worked = await health.watch('training', async () => {
      const waiting = await store.models.projectsWithLessons();
      for (const { id } of projects()) if (waiting.includes(id)) await trainer.catchUp(id);
    });
    const now = performance.now();
    restUntil = now + (worked ? Math.min((now - began) * REST_PER_WORK, MAX_REST_MS) : REST_AFTER_FAILURE_MS);
  }

  const closeAbandoned = () =>
    health.watch('upkeep', async () => store.events.closeAbandoned([instanceId, ...(await store.cluster.alive())]));

  const loops = [
    repeat(2000, refresh, 0),
    repeat(
      2000,
      forEach('training', (project) => project.saveLessons()),
    ),
    repeat(3000, train),
    repeat(5000, closeAbandoned, 1000),
    repeat(60_000, () => health.watch('upkeep', () => store.events.retain(settings.retention), 'retention'), 5000),
  ];
  if (ledger) loops.push(repeat(2000, () => health.watch('ledger', () => ledger.tidy())));
  return () => loops.forEach((stop) => stop());
}
