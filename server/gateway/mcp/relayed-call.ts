import type { Engine, ToolContext } from '@forerun/engine';
import {
  metaOf,
  nextOwnId,
  serialise,
  withId,
  type Fields,
  type Message,
  type Reply,
  type Request,
} from '../../connectors/mcp/message';
import { shadowMeta, type Forward, type ListedTool, type McpTool } from '../../connectors/mcp/tool';
import type { Conversation, Line } from '../conversation';
import type { PromptGate } from './prompt-gate';

/** Keys of `_meta` that label one call, and cannot bear on its result. */
const PER_CALL = /^(progressToken|traceparent|tracestate|forerun\/.*)$|(tool_?use|call)_?id$/i;

/** After any of these, what a tool would answer may have changed. A task is a call that goes on after its reply. */
const CHANGES = /^(tools\/call$|tasks\/|notifications\/(tasks|roots\/list_changed|resources\/(updated|list_changed)))/;

export const signalsChange = ({ method }: Message) => typeof method === 'string' && CHANGES.test(method);
export const isToolsChange = ({ method }: Message) => method === 'notifications/tools/list_changed';
export const isToolCall = ({ method }: Message) => method === 'tools/call';

export const lastingMetaOf = (message: Message): Fields =>
  Object.fromEntries(Object.entries(metaOf(message)).filter(([key]) => !PER_CALL.test(key)));

/** Sends a request of Forerun's own, on the connection that a client's came by. */
export type GuessSender = (request: Request, tool: ListedTool, context: ToolContext) => Promise<Reply>;

export const mayRunEarlyOn = (tools: { isOutdated: boolean }, gate: PromptGate) => (name: string) =>
  !tools.isOutdated && !gate.prompting.has(name);

/** A session keeps this, so it is made where it cannot hold on to the request. */
const lineOf = (connection: unknown, meta: Fields, sendGuess: GuessSender, mayRunEarly: Line['mayRunEarly']): Line => ({
  carries: JSON.stringify([connection, meta]),
  mayRunEarly,
  guess(listed, args, context) {
    const params = { name: listed.name, arguments: args, _meta: { ...meta, ...shadowMeta(context) } };
    return sendGuess({ id: nextOwnId(), method: 'tools/call', params }, listed, context);
  },
});

interface RelayedCall {
  request: Request;
  tool: McpTool;
  signal: AbortSignal;
  forward: Forward;
  sendGuess: GuessSender;
  mayRunEarly: (tool: string) => boolean;
  /** The connection, and any headers that the server will see. */
  connection: unknown;
  /** False where something about the request is for the server alone to judge. */
  isOrdinary: boolean;
}

/** Runs a client's `tools/call` through the engine. Gives the reply to send, or nothing if it was forwarded. */
export async function relayCall(conversation: Conversation, call: RelayedCall): Promise<string | undefined> {
  const { request, tool, signal } = call;
  const { name: _name, arguments: args, _meta, ...more } = request.params ?? {};
  const isSameLine = conversation.useLine(
    tool,
    lineOf(call.connection, lastingMetaOf(request), call.sendGuess, call.mayRunEarly),
  );
  let wasForwarded = false;
  const extra: Forward = (callSignal) => {
    wasForwarded = true;
    return call.forward(callSignal);
  };
  // Any other parameter makes it more than a plain call: a task, or the answers to a request for input.
  const reuse = isSameLine && call.isOrdinary && !Object.keys(more).length;
  const { message, text } = (await conversation.session.call(tool.name, args === undefined ? {} : args, {
    signal,
    reuse,
    extra,
  })) as Reply;
  if (wasForwarded) return undefined;
  return text === undefined ? serialise({ ...message, id: request.id }) : withId(text, message.id, request.id);
}

/** Whatever the engine cannot follow counts as a write, when it starts and when it ends. */
export async function asWrite<Result>(
  engineOf: () => Engine | undefined,
  request: Message,
  work: () => Promise<Result>,
) {
  const { name } = request.params ?? {};
  const source = (typeof name === 'string' ? name : request.method)?.slice(0, 128);
  await engineOf()?.announceWrite({ source });
  try {
    return await work();
  } finally {
    void engineOf()?.announceWrite({ source });
  }
}
