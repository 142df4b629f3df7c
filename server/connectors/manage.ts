import { randomUUID } from 'node:crypto';
import { declarationOf, messageOf, resolveSettings, type Tool } from '@forerun/engine';
import { soon, type Connectors } from '.';
import { ServerError } from '../errors';
import { asWrite } from '../gateway/mcp/relayed-call';
import { plainResult, toolNamed } from '../gateway/tools';
import type { Runtime } from '../runtime';
import { causeOf } from './connector';
import type { ConsoleDefinition, Definition } from './definition';
import { openConnector, type Running } from './running';

const MAX_SHOWN_CHARS = 100_000;

interface Context {
  runtime: Runtime;
  services: { connectors: Connectors };
  actor: string;
}

/** A command's arguments may hold a password. */
const addressOf = (definition: Definition) => ('url' in definition ? definition.url : (definition.command[0] ?? ''));

export function summaryOf(running: Running, runtime: Runtime) {
  const { definition, options, error } = running;
  const { policy } = runtime.project(options.projectId).engine;
  const toolOf = (tool: Tool) => {
    const declaration = declarationOf(tool);
    const { readOnly, allowSpeculative, lapsed } = resolveSettings(declaration, policy);
    const { name, description, schema } = declaration;
    const hasLapsed = Boolean(lapsed) || running.lapsed.has(name);
    return {
      name,
      description,
      schema,
      readOnly,
      allowSpeculative,
      lapsed: hasLapsed,
      suggestsReadOnly: Boolean(tool.suggestsReadOnly),
    };
  };
  const { name, kind } = definition;
  return {
    name,
    kind,
    address: addressOf(definition),
    version: options.version,
    error,
    tools: [...running.tools.values()].map(toolOf),
  };
}

function assertEditable({ services }: Context, projectId: string, name: string) {
  if (projectId === 'demo')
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

/** One real call. It is in no session, so it teaches the model nothing, but a write still outdates the guesses. */
export async function tryTool(
  { runtime, services, actor }: Context,
  input: { projectId: string; tool: string; args: unknown },
  signal = new AbortController().signal,
) {
  const { engine } = runtime.project(input.projectId);
  const { secrets } = services.connectors;
  const tool = toolNamed(services.connectors, input.projectId, input.tool);
  const context = {
    signal,
    speculative: false,
    headers: {},
    principal: `console/${actor}`,
    sessionId: randomUUID(),
    context: undefined,
  };
  const call = async () => tool.handler(input.args, context);
  const began = performance.now();
  const shown = (text: string, failed: boolean) => {
    const hidden = secrets.hide(text);
    return {
      failed,
      text: hidden.slice(0, MAX_SHOWN_CHARS),
      clipped: hidden.length > MAX_SHOWN_CHARS,
      durationMs: performance.now() - began,
    };
  };
  try {
    const { readOnly } = resolveSettings(declarationOf(tool), engine.policy);
    const value = await (readOnly ? call() : asWrite(() => engine, { method: tool.name }, call));
    const result = plainResult(tool, value);
    return shown(
      typeof result === 'string' ? result : JSON.stringify(result, null, 2),
      Boolean(tool.isFailure?.(value)),
    );
  } catch (error) {
    return shown(causeOf(error), true);
  }
}
