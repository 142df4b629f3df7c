import type { Tool, ToolContext } from '@forerun/engine';
import { isRecord } from '@forerun/engine/events';
import { type Fields, type Reply } from './message';

/** A tool as `tools/list` gives it. */
export interface ListedTool {
  name: string;
  description?: string;
  inputSchema?: Fields;
  outputSchema?: Fields;
  annotations?: { readOnlyHint?: boolean };
}

/** Makes one call on some connection to the server. */
export type Caller = (tool: ListedTool, args: unknown, context: ToolContext) => Promise<Reply>;

/** A client's own request, which goes to the server as it came. */
export type Forward = (signal: AbortSignal) => Promise<Reply>;

/** A session's context. Where its client has a connection of its own to a server, guesses use that one. */
export interface Connections {
  callerFor(upstream: string): Caller | undefined;
}

export interface McpTool extends Tool {
  listed: ListedTool;
}

export const isMcpTool = (tool: Tool): tool is McpTool => 'listed' in tool;

/** Only a finished, successful result may stand in for a real call's. */
const isFinished = ({ message: { result } }: Reply) =>
  isRecord(result) && !result.isError && (result.resultType ?? 'complete') === 'complete' && !result.task;

/** What the model would read. */
function contentOf({ message: { result, error } }: Reply): unknown {
  const texts = (Array.isArray(result?.content) ? (result.content as unknown[]) : []).flatMap((part) =>
    isRecord(part) && typeof part.text === 'string' ? [part.text] : [],
  );
  const [text] = texts;
  if (text !== undefined && texts.length === 1 && (!result?.structuredContent || /^\s*[[{]/.test(text))) return text;
  const { structuredContent } = result ?? {};
  // Servers wrap plain text in an object of one field, to satisfy an output schema.
  const onlyRepeats = isRecord(structuredContent) && Object.values(structuredContent).every((value) => value === text);
  return (onlyRepeats ? undefined : structuredContent) ?? (texts.length ? texts.join('\n') : (error ?? null));
}

export interface McpToolOptions {
  upstream: string;
  /** The server's address or command. */
  address: string;
  /** For a session with no connection of its own. */
  call?: Caller;
  hide?: (content: unknown) => unknown;
}

export function mcpToolOf(
  listed: ListedTool,
  { upstream, address, call, hide = (content) => content }: McpToolOptions,
): McpTool {
  return {
    listed,
    name: listed.name,
    description: typeof listed.description === 'string' ? listed.description : '',
    inputSchema: isRecord(listed.inputSchema) ? listed.inputSchema : undefined,
    upstream,
    binding: JSON.stringify([address, listed.outputSchema]),
    suggestsReadOnly: listed.annotations?.readOnlyHint === true,
    isFailure: (reply) => !isFinished(reply as Reply),
    contentOf: (reply) => hide(contentOf(reply as Reply)),
    async handler(args, context) {
      if (context.extra) return (context.extra as Forward)(context.signal);
      const caller = (context.context as Connections | undefined)?.callerFor(upstream) ?? call;
      if (!caller) throw new Error('The client has no connection to the server yet.');
      return caller(listed, args, context);
    },
  };
}

/** Stdio has no headers, so a speculation says what it is in `_meta`. */
export const shadowMeta = ({ speculative, headers }: ToolContext): Fields =>
  speculative ? { 'forerun/speculative': true, 'forerun/trace-id': headers['X-Speculative-Trace-ID'] } : {};
