import { randomUUID } from 'node:crypto';
import type { EngineEvent } from '@forerun/engine';
import { ServerError } from '../errors';
import { log } from '../log';
import { readSettings, type Settings } from '../settings';
import { openStore } from '../store';
import { createTrainer } from '../trainer';
import { joinCluster } from './cluster';
import { Health } from './health';
import { Project, type ProjectHost } from './project';
import { startUpkeep } from './upkeep';

export type { Project } from './project';

type ProjectListener = (projectId: string, event: EngineEvent) => void;

/** The store and each project's engine, with no HTTP. A command that needs one project names it in `only`. */
export async function openRuntime(settings: Settings = readSettings(), { only }: { only?: string } = {}) {
  log.level = settings.logLevel;
  const instanceId = randomUUID();
  const { store, close: closeStore } = await openStore(settings);
  const { databaseUrl } = settings;
  const ledger = databaseUrl ? await (await import('../store/ledger')).openLedger(databaseUrl, instanceId) : undefined;
  const health = new Health();
  const projects = new Map<string, Project>();
  const listeners = new Set<ProjectListener>();
  const all = () => [...projects.values()];

  const trainer = createTrainer({
    instanceId,
    store,
    async onSaved(projectId) {
      await projects.get(projectId)?.loadModel();
    },
  });
  const host: ProjectHost = {
    instanceId,
    store,
    health,
    trainer,
    ledger,
    emit(projectId, event) {
      for (const listener of listeners) {
        try {
          listener(projectId, event);
        } catch (error) {
          log.error(error, 'An event listener failed.');
        }
      }
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };

  async function loadProjects() {
    for (const { id } of await store.projects.list()) {
      if (only !== undefined && id !== only) continue;
      if (!projects.has(id)) projects.set(id, new Project(id, host));
      await project(id).loadPolicy();
      await health.watch('loading', () => project(id).loadModel(), id);
    }
  }

  function project(id: string) {
    const found = projects.get(id);
    if (!found) throw new ServerError('NOT_FOUND', `There is no project "${id}".`);
    return found;
  }

  const cluster = await joinCluster({
    ...host,
    remote: Boolean(databaseUrl),
    resync: loadProjects,
    onConnection: (connected) =>
      all().forEach(({ engine }) => engine.hold(connected ? undefined : 'The database is out of reach.')),
  });
  cluster.on('policy', (id) => void health.watch('loading', async () => projects.get(id)?.loadPolicy(), id));
  cluster.on('projects', () => void health.watch('loading', loadProjects));
  cluster.on('breaker', (id, tool) => projects.get(id)?.engine.resetBreaker(tool as string));
  const stopUpkeep = startUpkeep(host, all, settings);

  const runtime = {
    settings,
    instanceId,
    store,
    health,
    project,
    projects: all,
    /** Every project's events in this process. */
    subscribe: (listener: ProjectListener) => host.subscribe(listener),
    broadcast: cluster.broadcast,
    onBroadcast: cluster.on,

    /** Applies the stored policy here before it resolves, and on every other instance within a second. */
    policyChanged: async (projectId: string) => {
      await project(projectId).loadPolicy();
      await health.watch('writing', () => cluster.broadcast('policy', projectId));
    },

    /** Starts the engine of each new project in the store, here and on the other instances. */
    projectsChanged: async () => {
      await loadProjects();
      await cluster.broadcast('projects', '');
    },

    createProject: async (id: string, name: string) => {
      await store.projects.create(id, name);
      await runtime.projectsChanged();
    },

    close: async () => {
      stopUpkeep();
      cluster.stop();
      await Promise.allSettled([trainer.stop(), ...all().map((each) => each.close())]);
      await health.watch('writing', () => store.cluster.leave(instanceId));
      await Promise.all([ledger?.close(), closeStore()]);
    },
  };

  try {
    await loadProjects();
    if (only !== undefined) project(only);
  } catch (error) {
    await runtime.close();
    throw error;
  }
  return runtime;
}

export type Runtime = Awaited<ReturnType<typeof openRuntime>>;
