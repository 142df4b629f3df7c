import { declarationOf, resolveSettings, type Tool } from '@forerun/engine';
import type { Runtime } from '../runtime';
import type { Definition } from './definition';
import type { Running } from './running';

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
