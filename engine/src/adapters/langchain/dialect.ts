import { AIMessage, AIMessageChunk, ToolMessage, type BaseMessage } from '@langchain/core/messages';
import type { Dialect } from '../../index';
import { keyOf, numberIds } from '../shared/keys';
import type { Utterance } from '../shared/options';
import { messageOf, type Chunk } from './chunks';
import type { Tool } from './tools';

/** Some providers repeat each call as a content block. One with any other field may carry a signature. */
const CALL_BLOCKS = new Set(['tool_use', 'tool_call', 'tool_call_chunk', 'input_json_delta']);
const CALL_FIELDS = new Set(['type', 'id', 'name', 'input', 'args', 'index']);

const contentBeyondCalls = ({ content }: BaseMessage) =>
  (typeof content === 'string' ? [{ type: 'text', text: content }] : content).filter((block) =>
    block.type === 'text'
      ? block.text
      : !CALL_BLOCKS.has(block.type) || Object.keys(block).some((key) => !CALL_FIELDS.has(key)),
  );

/** What else of a reply a provider's client sends back. Its raw calls are rebuilt from `tool_calls`. */
function extrasOf({ additional_kwargs: { tool_calls: rawCalls = [], ...kwargs }, response_metadata }: BaseMessage) {
  const signed = rawCalls.filter((call) =>
    Object.keys(call).some((key) => !CALL_FIELDS.has(key) && key !== 'function'),
  );
  const output = (response_metadata as { output?: unknown }).output;
  return [...Object.entries({ ...kwargs, output }).filter(([, value]) => value), ...signed];
}

function historyKey(messages: BaseMessage[]) {
  const numberOf = numberIds();
  return keyOf(
    messages.map((message) => {
      const { type, name, content, additional_kwargs } = message;
      if (AIMessage.isInstance(message)) {
        const calls = message.tool_calls?.map(({ id, name, args }) => [numberOf(id), name, args]) ?? [];
        return [type, name, contentBeyondCalls(message), calls, message.invalid_tool_calls ?? [], extrasOf(message)];
      }
      const answer = ToolMessage.isInstance(message) && [numberOf(message.tool_call_id), message.status === 'error'];
      return [type, name, content, additional_kwargs, answer];
    }),
  );
}

function replyOf(chunks: Chunk[]): AIMessage | AIMessageChunk {
  const messages = chunks.flatMap((chunk) => messageOf(chunk) ?? []);
  const [first = new AIMessageChunk(''), ...rest] = messages;
  return rest.reduce((whole, piece) => (whole as AIMessageChunk).concat(piece as AIMessageChunk), first);
}

function resultMessage(tool: Tool | undefined, id: string, result: unknown) {
  const output = tool?.responseFormat === 'content_and_artifact' ? (result as unknown[])[0] : result;
  const isBlocks = Array.isArray(output) && output.every((block) => Object.hasOwn(Object(block) as object, 'type'));
  const content = typeof output === 'string' || isBlocks ? (output as string) : (JSON.stringify(output) ?? '');
  return new ToolMessage({ status: 'success', name: tool?.name, tool_call_id: id, content });
}

/** `agentName` is what the agent signs its replies with. */
export const dialectOf = (tools: Map<string, Tool>, agentName: string): Dialect<BaseMessage, Chunk> => ({
  historyKey,
  withStep: (messages, calls) => [
    ...messages,
    new AIMessage({
      content: '',
      name: agentName,
      tool_calls: calls.map(({ id, tool, args }) => ({ id, name: tool, args: args as object })),
    }),
    ...calls.map(({ id, tool, result }) => resultMessage(tools.get(tool), id, result)),
  ],
  summarise(chunks) {
    const reply = replyOf(chunks);
    const unread = contentBeyondCalls(reply).filter(({ type }) => type !== 'text');
    return {
      text: reply.text,
      calls: reply.tool_calls?.map(({ name, args }) => ({ tool: name, args })) ?? [],
      opaque: [unread, extrasOf(reply), reply.invalid_tool_calls ?? []].some((list) => list.length > 0),
      tokens: reply.usage_metadata?.total_tokens,
    };
  },
});

export const utterancesOf = (messages: BaseMessage[]): Utterance[] =>
  messages.flatMap((message): Utterance[] => {
    if (message.type === 'human') return [{ role: 'user', text: message.text, callIds: [] }];
    if (!AIMessage.isInstance(message)) return [];
    return [{ role: 'assistant', text: message.text, callIds: message.tool_calls?.map(({ id }) => id ?? '') ?? [] }];
  });
