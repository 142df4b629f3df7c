import type { EngineEvent } from '@forerun/engine';
import { createAccessStore } from './access';
import { createClusterStore } from './cluster';
import { createConnectorsStore } from './connectors';
import type { Db } from './db';
import { createEventsStore } from './events';
import { createImportsStore } from './imports';
import { createModelsStore } from './models';
import { createPolicyStore } from './policy';
import { createProjectsStore } from './projects';
import { createStatsStore } from './stats';
import { createToolsStore } from './tools';

export type AppendOptions = Parameters<ReturnType<typeof createEventsStore>['append']>[2];

export function createModules(db: Db) {
  const events = createEventsStore(db);
  return {
    access: createAccessStore(db),
    cluster: createClusterStore(db),
    connectors: createConnectorsStore(db),
    events,
    imports: createImportsStore(db),
    models: createModelsStore(db),
    policy: createPolicyStore(db),
    projects: createProjectsStore(db),
    stats: createStatsStore(db),
    tools: createToolsStore(db),
    /** `events.append` for a batch in JSON, which crosses threads far faster than objects do. */
    appendJson: (projectId: string, json: string, options: AppendOptions) =>
      events.append(projectId, JSON.parse(json) as EngineEvent[], options),
  };
}

/** Every method is async, and its arguments and result are copied between threads. */
export type Store = ReturnType<typeof createModules>;
