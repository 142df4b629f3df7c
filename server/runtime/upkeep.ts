import type { Settings } from '../settings';
import type { ProjectHost } from './project';
import type { Projects } from './projects';
import { repeat } from './repeat';
import { ROUND_MS, trainingRounds } from './training';

/** The runtime's background work. Returns a function that stops it. */
export function startUpkeep(host: ProjectHost, projects: Projects, settings: Settings) {
  const { store, health, ledger, instanceId } = host;

  // A notice is lost if its sender dies just after the change, so everything is also read now and then.
  async function refresh() {
    await projects.load();
    for (const { id, engine } of projects.all())
      engine.setWasteElsewhere(await store.events.wasteElsewhere(id, instanceId));
  }

  async function saveLessons() {
    for (const project of projects.all()) await project.saveLessons();
  }

  async function saveStops() {
    for (const project of projects.all()) await project.policy.saveStop();
  }

  const closeAbandoned = async () => store.events.closeAbandoned([instanceId, ...(await store.cluster.alive())]);

  // A command may be started without the server's settings, and must not delete what the server was told to keep.
  const retain = async () => store.events.retain((await store.cluster.retention()) ?? settings.retention);

  const loops = [
    repeat(2000, () => health.watch('loading', refresh), 0),
    repeat(2000, () => health.watch('writing', saveLessons, 'lessons')),
    repeat(1000, () => health.watch('writing', saveStops, 'stops')),
    repeat(ROUND_MS, trainingRounds(host, projects)),
    repeat(5000, () => health.watch('upkeep', closeAbandoned), 1000),
    repeat(60_000, () => health.watch('upkeep', retain, 'retention'), 10_000),
  ];
  if (ledger) loops.push(repeat(2000, () => health.watch('ledger', () => ledger.tidy())));
  return () => loops.forEach((stop) => stop());
}
