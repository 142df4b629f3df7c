import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import type { Tool } from '@forerun/engine';
import { DEMO_PROJECT } from '../access/roles';
import { ServerError } from '../errors';
import { log } from '../log';
import type { Runtime } from '../runtime';
import { repeat } from '../runtime/repeat';
import { readConfig, type ConfiguredConnector } from './config';
import { consoleDefinitionSchema } from './definition';
import { Running } from './running';

const TOPIC = 'connectors';
/** How long a start or a save waits for an MCP server's tools. A slower server's arrive later. */
const LISTING_WAIT_MS = 10_000;
/** In case a notice from another instance was lost. */
const RESYNC_MS = 10_000;

export const soon = (listing: Promise<unknown> | undefined) =>
  listing && Promise.race([listing, sleep(LISTING_WAIT_MS, undefined, { ref: false })]);

/** Keeps each project's engine supplied with the tools of its connectors, from the config file and from the store. */
export async function startConnectors(runtime: Runtime) {
  const { connectors: configured, secrets, folder } = await readConfig(runtime.settings.configFile);
  const running = new Set<Running>();
  const turn = new Mutex();
  const of = (projectId: string) => [...running].filter(({ options }) => options.projectId === projectId);
  const find = (projectId: string, name: string) => of(projectId).find(({ definition }) => definition.name === name);

  function assertNamesFree(projectId: string, connector: string, names: string[]) {
    const wanted = new Set(names);
    for (const other of of(projectId).filter(({ definition }) => definition.name !== connector)) {
      const clash = other.tools.values().find(({ name }) => wanted.has(name));
      if (!clash) continue;
      throw new ServerError(
        'CONFLICT',
        `The connector "${other.definition.name}" also has a tool "${clash.name}". Give one of them a prefix.`,
      );
    }
  }

  function publish(projectId: string, connector: string, tools: Tool[]) {
    assertNamesFree(
      projectId,
      connector,
      tools.map(({ name }) => name),
    );
    return runtime.project(projectId).setTools(`connector:${connector}`, tools);
  }

  function start(connector: ConfiguredConnector, version?: number) {
    const { projectId, definition } = connector;
    const started = new Running({
      ...connector,
      secrets,
      folder,
      version,
      publish: (tools) => publish(projectId, definition.name, tools),
    });
    running.add(started);
    void started.refresh();
  }

  const sync = () =>
    turn.runExclusive(async () => {
      const stored = await runtime.store.connectors.versions();
      for (const old of running) {
        const { projectId, version, definition } = old.options;
        const isSame = (row: (typeof stored)[number]) =>
          row.projectId === projectId && row.name === definition.name && row.version === version;
        if (version === undefined || stored.some(isSame)) continue;
        running.delete(old);
        old.close(false).catch((error: unknown) => log.warn(error));
        await publish(projectId, definition.name, []);
      }
      for (const { projectId, name } of stored.filter((row) => !find(row.projectId, row.name))) {
        const row = await runtime.store.connectors.get(projectId, name);
        if (row)
          start(
            { projectId, definition: consoleDefinitionSchema.parse(JSON.parse(row.definition)), settings: {} },
            row.version,
          );
      }
    });
  const syncQuietly = () => sync().catch((error: unknown) => log.warn(error, 'The connectors could not be read.'));

  for (const { projectId } of configured) {
    if (projectId === DEMO_PROJECT) throw new ServerError('BAD_REQUEST', 'The demo project takes no connectors.');
    if (!runtime.projects().some(({ id }) => id === projectId)) await runtime.createProject(projectId, projectId);
  }
  const signingKey = await runtime.store.connectors.signingKey();
  for (const connector of configured) start(connector);
  await sync();
  await soon(Promise.all([...running].map(({ listing }) => listing ?? Promise.resolve())));
  for (const { definition, error, options, tools } of running) {
    const unknown = Object.keys(options.settings).filter((name) => !tools.has(name));
    if (error) log.warn(`The connector "${definition.name}" is not working: ${error}`);
    else if (unknown.length)
      log.warn(`The connector "${definition.name}" has settings for tools it lacks: ${unknown.join(', ')}.`);
  }
  const stops: (() => unknown)[] = [
    runtime.onBroadcast(TOPIC, () => void syncQuietly()),
    repeat(RESYNC_MS, syncQuietly),
  ];

  return {
    secrets,
    folder,
    /** Shared by all instances. It ties an MCP session id to its principal. */
    signingKey,
    of,
    find,
    assertNamesFree,
    onStop: (stop: () => unknown) => void stops.push(stop),

    /** Applies the stored connectors here, and on every other instance within a second. */
    async changed(projectId: string, name: string) {
      await sync();
      await runtime.broadcast(TOPIC, projectId);
      await soon(find(projectId, name)?.listing);
    },

    async stop() {
      await Promise.allSettled([...stops.map((stop) => stop()), ...[...running].map((each) => each.close(true))]);
    },
  };
}

export type Connectors = Awaited<ReturnType<typeof startConnectors>>;
