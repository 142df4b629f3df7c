import type { ToolSet } from 'ai';
import type { Dialect, ReplySummary } from '../../index';
import { keyOf, numberIds } from '../shared/keys';
import type { Utterance } from '../shared/options';
import { parseArguments } from '../shared/reply';
import type { Chunk, Generated, Message } from './protocol';
import { parseInput } from './tools';

/** Parts that never go back to the provider. */
const UNSENT = new Set(['opened', 'stream-start', 'response-metadata', 'raw', 'source', 'finish', 'error']);

const isEmpty = (value: object | undefined) => !value || !Object.keys(value).length;

function historyKey(messages: Message[]) {
  const numberOf = numberIds();
  const plain = (part: Exclude<Message['content'], string>[number]) =>
    part.type === 'tool-call'
      ? [numberOf(part.toolCallId), part.toolName, part.input, part.providerExecuted || null, part.providerOptions]
      : part.type === 'tool-result'
        ? [numberOf(part.toolCallId), part.toolName, part.output, part.providerOptions]
        : part;
  return keyOf(
    messages.map(({ role, content, providerOptions }) => [
      role,
      typeof content === 'string' ? content : content.map(plain),
      providerOptions,
    ]),
  );
}

function summarise(chunks: Chunk[]): ReplySummary {
  const summary: ReplySummary = { text: '', calls: [], opaque: false };
  const parts = chunks.flatMap<Chunk | Generated['content'][number]>((chunk) =>
    chunk.type === 'generated' ? [...chunk.result.content, { ...chunk.result, type: 'finish' }] : [chunk],
  );
  for (const part of parts) {
    if (part.type === 'text') summary.text += part.text;
    else if (part.type === 'text-delta') summary.text += part.delta;
    else if (part.type === 'tool-call') {
      summary.calls.push({ tool: part.toolName, args: parseArguments(part.input) });
      summary.opaque ||= Boolean(part.providerExecuted) || !isEmpty(part.providerMetadata);
    } else if (part.type === 'finish') {
      const { inputTokens, outputTokens } = part.usage;
      summary.tokens = (inputTokens?.total ?? 0) + (outputTokens?.total ?? 0) || undefined;
      summary.failed ||= part.finishReason.unified === 'error';
    } else if (part.type === 'error') summary.failed = true;
    else if (!UNSENT.has(part.type) && !/^(text|tool-input)-/.test(part.type)) summary.opaque = true;
  }
  return summary;
}

export function dialectOf(tools: ToolSet): Dialect<Message, Chunk> {
  return {
    historyKey,
    summarise,
    async withStep(messages, calls) {
      const step = await Promise.all(
        calls.map(async ({ id: toolCallId, tool: toolName, args, result }) => {
          // The SDK sends back the arguments as its schema left them, with their defaults.
          const input = await parseInput(tools[toolName], args);
          const output =
            (await tools[toolName]?.toModelOutput?.({ toolCallId, input, output: result })) ??
            (typeof result === 'string' ? { type: 'text', value: result } : { type: 'json', value: result ?? null });
          return {
            call: { type: 'tool-call', toolCallId, toolName, input },
            result: { type: 'tool-result', toolCallId, toolName, output },
          };
        }),
      );
      return [
        ...messages,
        { role: 'assistant', content: step.map(({ call }) => call) },
        { role: 'tool', content: step.map(({ result }) => result) },
      ] as Message[];
    },
  };
}

export const utterancesOf = (prompt: Message[]): Utterance[] =>
  prompt.flatMap(({ role, content }) =>
    role === 'user' || role === 'assistant'
      ? {
          role,
          text: content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'),
          callIds: content.flatMap((part) => (part.type === 'tool-call' ? part.toolCallId : [])),
        }
      : [],
  );
