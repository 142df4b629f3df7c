import { randomUUID } from 'node:crypto';
import type { AgentInputItem, Model, ModelRequest, ModelResponse, StreamEvent } from '@openai/agents';
import type { Dialect } from '../../index';
import type { Conversation } from '../shared/conversation';
import type { Utterance } from '../shared/options';
import { parseArguments, type Reply } from '../shared/reply';

type Chunk = StreamEvent | { type: 'whole'; response: ModelResponse };

/** What matters in a raw event of the Chat Completions API or of the Responses API. */
interface RawEvent {
  choices?: { delta?: { tool_calls?: { index: number; id?: string; function?: Record<string, string> }[] } }[];
  type?: string;
  output_index?: number;
  item?: { type: string; call_id: string; name: string };
  delta?: string;
}

const outputOf = (chunk: Chunk) =>
  (chunk.type === 'whole' || chunk.type === 'response_done' ? chunk.response.output : []) as AgentInputItem[];

export const utterancesOf = (input: ModelRequest['input']): Utterance[] =>
  (typeof input === 'string' ? [{ role: 'user' as const, content: input }] : input).flatMap((item): Utterance[] => {
    // Where the provider keeps the conversation, a call's result comes without the call.
    if ('callId' in item && item.callId) return [{ role: 'assistant', text: '', callIds: [item.callId] }];
    if (!('role' in item) || item.role === 'system') return [];
    const parts = typeof item.content === 'string' ? [{ text: item.content }] : item.content;
    return [
      { role: item.role, text: parts.flatMap((part) => ('text' in part ? part.text : [])).join('\n'), callIds: [] },
    ];
  });

/** This adapter does not run ahead, so it only has to read replies. */
const dialect: Dialect<never, Chunk> = {
  historyKey: () => undefined,
  withStep: (messages) => messages,
  summarise(chunks) {
    const output = chunks.flatMap(outputOf);
    const calls = output.filter((item) => item.type === 'function_call');
    return {
      text: utterancesOf(output)
        .map(({ text }) => text)
        .join(''),
      calls: calls.map((call) => ({ tool: call.name, args: parseArguments(call.arguments) })),
      opaque: output.some(({ type }) => type === 'reasoning'),
    };
  },
};

function followerOf(reply: Reply) {
  const ids = new Map<number | undefined, string>();
  const start = (index: number | undefined, id: string, name: string) => {
    ids.set(index, id);
    reply.callStarted(id, name);
  };
  const grow = (index: number | undefined, delta = '') => reply.callGrew(ids.get(index) ?? '', delta);
  return (chunk: Chunk) => {
    if (chunk.type === 'output_text_delta') reply.text(chunk.delta);
    const raw = (chunk.type === 'model' ? (chunk.event ?? {}) : {}) as RawEvent;
    if (raw.type === 'response.output_item.added' && raw.item?.type === 'function_call') {
      start(raw.output_index, raw.item.call_id, raw.item.name);
    } else if (raw.type === 'response.function_call_arguments.delta') grow(raw.output_index, raw.delta);
    for (const { index, id, function: call } of raw.choices?.[0]?.delta?.tool_calls ?? []) {
      if (id && call?.name) start(index, id, call.name);
      grow(index, call?.arguments);
    }
    for (const item of outputOf(chunk)) {
      if (item.type === 'function_call') reply.callEnded(item.callId, item.name, parseArguments(item.arguments));
      // Hosted, shell, computer and patch calls run where the session cannot see them.
      else if (item.type?.endsWith('_call')) reply.callEnded(randomUUID(), 'name' in item ? item.name : item.type, {});
    }
  };
}

export interface Turns {
  begin(request: ModelRequest): { conversation: Conversation; reply: Reply };
}

async function* think(turns: Turns, request: ModelRequest, ask: () => AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  const { conversation, reply } = turns.begin(request);
  const follow = followerOf(reply);
  const { signal } = request;
  for await (const chunk of conversation.session.thinkStream({ messages: [], dialect, ask, signal, runAhead: false })) {
    follow(chunk);
    yield chunk;
  }
}

/** The same model. Within a wrapped run, its calls go through that run's session. */
export function routeModel(model: Model, turnsOfRun: () => Turns | undefined): Model {
  const routed: Model = {
    async getResponse(request) {
      const turns = turnsOfRun();
      if (!turns) return model.getResponse(request);
      let response!: ModelResponse;
      const chunks = think(turns, request, async function* () {
        yield { type: 'whole', response: await model.getResponse(request) };
      });
      for await (const chunk of chunks) if (chunk.type === 'whole') response = chunk.response;
      return response;
    },
    getStreamedResponse(request) {
      const turns = turnsOfRun();
      const ask = () => model.getStreamedResponse(request);
      return turns ? (think(turns, request, ask) as AsyncIterable<StreamEvent>) : ask();
    },
  };
  return new Proxy(model, {
    get(target, key) {
      const value: unknown = Reflect.get(Object.hasOwn(routed, key) ? routed : target, key);
      return typeof value === 'function' && key !== 'constructor' ? (value.bind(target) as unknown) : value;
    },
  });
}
