import { randomUUID } from 'node:crypto';
import { log } from '../log';
import { readSettings, type Settings } from '../settings';
import { openStore } from '../store';
import { createTrainer } from '../trainer';
import { joinCluster } from './cluster';
import { createFeed } from './feed';
import { Health } from './health';
import type { ProjectHost } from './project';
import { createProjects } from './projects';
import { startUpkeep } from './upkeep';

export type { Project } from './project';

/** The store and each project's engine, with no HTTP. A command that needs one project names it in `only`. */
export async function openRuntime(settings: Settings = readSettings(), { only }: { only?: string } = {}) {
  log.level = settings.logLevel;
  const { databaseUrl } = settings;
  const instanceId = randomUUID();
  const { store, close: closeStore } = await openStore(settings);
  const ledger = databaseUrl ? await (await import('../store/ledger')).openLedger(databaseUrl, instanceId) : undefined;
  const health = new Health();
  const feed = createFeed();
  const trainer = createTrainer({ instanceId, store, onSaved: async (id) => projects.find(id)?.loadModel() });
  const host: ProjectHost = { instanceId, store, health, trainer, ledger, feed };
  const projects = createProjects(host, only);

  const cluster = await joinCluster({
    ...host,
    remote: Boolean(databaseUrl),
    resync: projects.load,
    onConnection(connected) {
      for (const { engine } of projects.all()) engine.hold(connected ? undefined : 'The database is out of reach.');
    },
  });
  cluster.on('policy', (id) => void health.watch('loading', async () => projects.find(id)?.policy.load()));
  cluster.on('projects', () => void health.watch('loading', projects.load));
  cluster.on('breaker', (id, tool) => projects.find(id)?.engine.resetBreaker(tool as string));
  const stopUpkeep = startUpkeep(host, projects, settings);

  const runtime = {
    settings,
    instanceId,
    store,
    health,
    project: projects.get,
    projects: projects.all,
    subscribe: feed.subscribe,
    broadcast: cluster.broadcast,
    onBroadcast: cluster.on,

    /** Applies the stored policy here before it resolves, and on every other instance within a second. */
    policyChanged: async (projectId: string) => {
      await projects.get(projectId).policy.load();
      await health.watch('writing', () => cluster.broadcast('policy', projectId));
    },

    /** Starts the engine of each new project in the store, here and on the other instances. */
    projectsChanged: async () => {
      await projects.load();
      await health.watch('writing', () => cluster.broadcast('projects', ''));
    },

    createProject: async (id: string, name: string) => {
      await store.projects.create(id, name);
      await runtime.projectsChanged();
    },

    close: async () => {
      stopUpkeep();
      cluster.stop();
      await Promise.allSettled([trainer.stop(), ...projects.all().map((project) => project.close())]);
      await health.watch('writing', () => store.cluster.leave(instanceId));
      health.closing = true;
      await Promise.all([ledger?.close(), closeStore()]);
    },
  };

  try {
    await projects.load();
    if (only !== undefined) projects.get(only);
  } catch (error) {
    await runtime.close();
    throw error;
  }
  return runtime;
}

export type Runtime = Awaited<ReturnType<typeof openRuntime>>;
