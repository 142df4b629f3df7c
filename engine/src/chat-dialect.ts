import type { Dialect } from './api';
import { digestOf, isExactJson } from './fingerprint';
import { isRecord } from './json';
import { argumentsOf, textOf, type ChatMessage, type ChatToolCall } from './recording';

const isBlank = (value: unknown) =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

/** Clients differ in whether they write `content: null` or `annotations: []`; providers read both as nothing. */
const filled = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value)));

const hasOtherFields = (fields: object, known: string[]) =>
  Object.keys(filled(fields)).some((key) => !known.includes(key));

/** Whether a reply holds more than text and calls, such as reasoning or a signature. */
export const isOpaque = (reply: ChatMessage): boolean =>
  hasOtherFields(reply, ['role', 'content', 'tool_calls', 'timestamp']) ||
  (Array.isArray(reply.content) && reply.content.some((part) => !isRecord(part) || part.type !== 'text')) ||
  (reply.tool_calls ?? []).some((call) => hasOtherFields(call, ['id', 'type', 'function', 'index']));

/** Hosts respace the arguments' JSON at will, but the order of its keys reaches the model. */
function argumentsTextOf(call: ChatToolCall): unknown {
  const args = argumentsOf(call);
  return isRecord(args) && isExactJson(args) ? JSON.stringify(args) : call.function?.arguments;
}

function historyKey(messages: ChatMessage[]): string | undefined {
  const places = new Map<string | undefined, number>();
  let count = 0;
  const withoutId = (call: ChatToolCall) => {
    places.set(call.id, ++count);
    const parsed = call.function && {
      ...call.function,
      arguments: argumentsTextOf(call),
    };
    return filled({ ...call, id: count, index: undefined, function: parsed });
  };
  return digestOf(
    messages.map((message) =>
      filled({
        ...message,
        tool_calls: message.tool_calls?.map(withoutId),
        tool_call_id: message.tool_call_id && (places.get(message.tool_call_id) ?? message.tool_call_id),
      }),
    ),
  );
}

/** OpenAI chat messages, with a whole reply as the only chunk. */
export const chatDialect: Dialect<ChatMessage, ChatMessage> = {
  historyKey,

  withStep(messages, calls) {
    const namesResults = messages.some((message) => message.role === 'tool' && 'name' in message);
    const asked = calls.map(({ id, tool, args }) => ({
      id,
      type: 'function',
      function: { name: tool, arguments: JSON.stringify(args) },
    }));
    const answers = calls.map(({ id, tool, result }) => ({
      role: 'tool',
      tool_call_id: id,
      content: typeof result === 'string' ? result : JSON.stringify(result),
      ...(namesResults && { name: tool }),
    }));
    return [...messages, { role: 'assistant', content: null, tool_calls: asked }, ...answers];
  },

  summarise: ([reply]) => ({
    text: textOf(reply?.content),
    calls: (reply?.tool_calls ?? []).map((call) => ({ tool: call.function?.name ?? '', args: argumentsOf(call) })),
    opaque: reply !== undefined && isOpaque(reply),
  }),
};
