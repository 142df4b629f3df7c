import type { Tool } from '@forerun/engine';
import { createMcpHandler, Server, type ListToolsResult } from '@modelcontextprotocol/server';
import { causeOf } from '../../connectors/connector';
import { SELF } from '../../connectors/mcp/connector';
import {
  failure,
  serialise,
  type Fields,
  type Message,
  type Reply,
  type Request as RpcRequest,
} from '../../connectors/mcp/message';
import { isMcpTool } from '../../connectors/mcp/tool';
import type { Running } from '../../connectors/running';
import { sendJson } from '../respond';
import { findTool, toolsOf } from '../tools';
import { refuseMalformed } from './malformed';
import { isToolCall } from './relayed-call';
import type { Visit } from './visit';

const INVALID_PARAMS = -32602;

const listingOf = (tool: Tool) =>
  isMcpTool(tool)
    ? { ...tool.listed, name: tool.name, execution: undefined }
    : { name: tool.name, description: tool.description, inputSchema: tool.inputSchema };

const textResult = (text: string): Fields => ({ content: [{ type: 'text', text }] });

async function outcomeOf(visit: Visit, tool: Tool, args: unknown, signal: AbortSignal): Promise<Message> {
  const conversation = visit.conversation();
  try {
    const value = await conversation.call(tool, args, signal);
    if (isMcpTool(tool)) return (value as Reply).message;
    return { result: textResult(typeof value === 'string' ? value : JSON.stringify(value)) };
  } catch (error) {
    signal.throwIfAborted();
    return { result: { ...textResult(visit.c.var.services.connectors.secrets.hide(causeOf(error))), isError: true } };
  }
}

async function call(visit: Visit, { id, params = {} }: RpcRequest, tool: Tool | undefined) {
  if (!tool) return sendJson(visit.c, 200, failure(id, `There is no tool "${String(params.name)}".`, INVALID_PARAMS));
  const { result, error } = await visit.cancellable(id, (signal) =>
    outcomeOf(visit, tool, params.arguments ?? {}, signal),
  );
  const stamp = visit.isStateless && { resultType: 'complete' };
  return sendJson(visit.c, 200, serialise(error ? { id, error } : { id, result: { ...result, ...stamp } }));
}

/** An MCP server of our own, for the tools of any connectors. The SDK answers all but the calls. */
export async function serveTools(visit: Visit, running: Running[]): Promise<Response> {
  const { c, request, ticket } = visit;
  if (visit.method === 'DELETE' && ticket) return c.body(null, 200);
  if (visit.method !== 'POST') return c.body(null, 405, { Allow: 'POST, DELETE' });
  if (!visit.single && visit.messages.length) return visit.refuse(400, 'Send one message at a time.');
  const tool = request && isToolCall(request) ? findTool(running, String(request.params?.name)) : undefined;
  const refusal = refuseMalformed(visit, tool?.inputSchema);
  if (refusal) return refusal;
  if (request && isToolCall(request)) return call(visit, request, tool);
  visit.applyCancellations();

  const handler = createMcpHandler(() => {
    const server = new Server(SELF, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => ({ tools: toolsOf(running).map(listingOf) }) as ListToolsResult);
    return server;
  });
  const response = await handler.fetch(new Request(c.req.url, { method: 'POST', headers: c.req.raw.headers }), {
    parsedBody: visit.single,
  });
  if (visit.isGreeting && response.ok)
    response.headers.set('mcp-session-id', visit.newSession().headers['mcp-session-id']);
  return response;
}
