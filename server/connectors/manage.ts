import { messageOf } from '@forerun/engine';
import { soon, type Connectors } from '.';
import { DEMO_PROJECT } from '../access/roles';
import { ServerError } from '../errors';
import type { Runtime } from '../runtime';
import type { ConsoleDefinition } from './definition';
import { openConnector, type Running } from './running';

export interface Context {
  runtime: Runtime;
  services: { connectors: Connectors };
  actor: string;
}

function assertEditable({ services }: Context, projectId: string, name: string) {
  if (projectId === DEMO_PROJECT)
    throw new ServerError('BAD_REQUEST', 'The demo project takes no connectors. Choose another project.');
  const existing = services.connectors.find(projectId, name);
  if (existing && existing.options.version === undefined) {
    throw new ServerError('CONFLICT', `The connector "${name}" comes from the config file. Change it there.`);
  }
}

export async function saveConnector(
  context: Context,
  input: { projectId: string; definition: ConsoleDefinition; version?: number },
) {
  const { projectId, definition, version } = input;
  const { runtime, services, actor } = context;
  const { connectors } = services;
  runtime.project(projectId);
  assertEditable(context, projectId, definition.name);
  try {
    // Opening it checks its secret against its addresses, and makes no request.
    await openConnector({ ...connectors, definition }).close(true);
  } catch (error) {
    throw new ServerError('BAD_REQUEST', messageOf(error));
  }
  const json = JSON.stringify(definition);
  if (connectors.secrets.hide(json) !== json)
    throw new ServerError('BAD_REQUEST', "This holds a secret's value. Choose the secret by name.");
  if ('tools' in definition)
    connectors.assertNamesFree(
      projectId,
      definition.name,
      definition.tools.map(({ name }) => definition.prefix + name),
    );
  await runtime.store.connectors.save(
    { projectId, name: definition.name, version },
    { definition: json, address: definition.url },
    actor,
  );
  await connectors.changed(projectId, definition.name);
}

export async function removeConnector(context: Context, target: { projectId: string; name: string; version: number }) {
  assertEditable(context, target.projectId, target.name);
  await context.runtime.store.connectors.remove(target, context.actor);
  await context.services.connectors.changed(target.projectId, target.name);
}

export function connectorNamed({ services }: Context, projectId: string, name: string) {
  const running = services.connectors.find(projectId, name);
  if (!running) throw new ServerError('NOT_FOUND', `There is no connector "${name}".`);
  return running;
}

export const relist = async (running: Running) => void (await soon(running.refresh()));
