import { ServerError } from '../errors';
import { Project, type ProjectHost } from './project';

/** The projects that run in this process: all in the store, or `only` one. */
export function createProjects(host: ProjectHost, only?: string) {
  const running = new Map<string, Project>();
  return {
    all: () => [...running.values()],
    find: (id: string) => running.get(id),

    get: (id: string) => {
      const found = running.get(id);
      if (!found) throw new ServerError('NOT_FOUND', `There is no project "${id}".`);
      return found;
    },

    /** Starts the new ones, and brings each one's policy and model up to date. */
    load: async () => {
      for (const { id } of await host.store.projects.list()) {
        if (only !== undefined && id !== only) continue;
        const project = running.getOrInsertComputed(id, () => new Project(id, host));
        await project.policy.load();
        await host.health.watch('loading', () => project.loadModel(), `the model of ${id}`);
      }
    },
  };
}

export type Projects = ReturnType<typeof createProjects>;
