import type { Tool } from '@forerun/engine';
import type { Connectors } from '../connectors';
import type { Reply } from '../connectors/mcp/message';
import { isMcpTool } from '../connectors/mcp/tool';
import type { Running } from '../connectors/running';
import { UpstreamError } from '../connectors/connector';
import { ServerError } from '../errors';

export const toolsOf = (running: Running[]): Tool[] => running.flatMap(({ tools }) => [...tools.values()]);

export function findTool(running: Running[], name: string): Tool | undefined {
  for (const { definition, tools } of running) {
    const tool = name.startsWith(definition.prefix) ? tools.get(name.slice(definition.prefix.length)) : undefined;
    if (tool) return tool;
  }
  return undefined;
}

export function toolNamed(connectors: Connectors, projectId: string, name: string): Tool {
  const running = connectors.of(projectId);
  const tool = findTool(running, name);
  if (tool) return tool;
  const broken = running.filter(({ error }) => error).map(({ definition }) => definition.name);
  const note = broken.length ? ` These connectors are not working: ${broken.join(', ')}.` : '';
  throw new ServerError('NOT_FOUND', `There is no tool "${name}".${note}`);
}

/** A tool's result as a caller outside MCP gets it. */
export function plainResult(tool: Tool, result: unknown): unknown {
  if (!isMcpTool(tool)) return result;
  const { message } = result as Reply;
  if (message.error) throw new UpstreamError(message.error.message);
  return message.result;
}
