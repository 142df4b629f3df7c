import { ReadableStream } from 'node:stream/web';
import type { LanguageModelMiddleware } from 'ai';
import type { Conversation } from '../shared/conversation';
import { identityOf, keyOf, leavesWorkToProvider } from '../shared/keys';
import { parseArguments, type Reply } from '../shared/reply';
import { fromFirstWord } from '../shared/streams';
import { dialectOf, utterancesOf } from './dialect';
import type { Chunk, Generated, Model, ModelCall, Params, Streamed } from './protocol';
import { earlyRunnerOf, type ToolSetup } from './tools';

async function* generate(model: Model, params: Params): AsyncIterable<Chunk> {
  yield { type: 'generated', result: await model.doGenerate(params) };
}

async function* stream(model: Model, params: Params): AsyncIterable<Chunk> {
  const { stream: parts, ...result } = await model.doStream(params);
  yield { type: 'opened', result };
  yield* parts as unknown as AsyncIterable<Chunk>;
}

function saysSomething(chunk: Chunk): boolean {
  if (chunk.type === 'error') throw chunk.error;
  return !['opened', 'stream-start', 'response-metadata', 'raw'].includes(chunk.type);
}

function follow(reply: Reply, part: Chunk | Generated['content'][number]) {
  if (part.type === 'generated') part.result.content.forEach((inner) => follow(reply, inner));
  else if (part.type === 'text-delta') reply.text(part.delta);
  else if (part.type === 'tool-input-start') reply.callStarted(part.id, part.toolName);
  else if (part.type === 'tool-input-delta') reply.callGrew(part.id, part.delta);
  else if (part.type === 'tool-call') reply.callEnded(part.toolCallId, part.toolName, parseArguments(part.input));
}

/** Sends each model call through the session, which feeds it the stream and lets it run ahead. */
export function middlewareOf(setup: ToolSetup, current: () => Conversation): LanguageModelMiddleware {
  const dialect = dialectOf(setup.tools ?? {});

  async function* think({ model, params }: ModelCall, ask: typeof stream): AsyncGenerator<Chunk, undefined> {
    const conversation = current();
    const { prompt, abortSignal, ...settings } = params;
    const offered = params.tools ?? [];
    const tools = offered
      .filter((tool) => tool.type === 'function')
      .map(({ name, description, inputSchema }) => ({
        name,
        description,
        schema: inputSchema as Record<string, unknown>,
        runEarly: earlyRunnerOf(setup, name),
      }));
    const reply = conversation.beginTurn(tools, utterancesOf(prompt));
    const settingsKey = keyOf([ask === stream, identityOf(model), settings]);
    const providerOptions = Object.values(params.providerOptions ?? {});
    const chunks = conversation.session.thinkStream({
      messages: prompt,
      dialect,
      signal: abortSignal,
      settingsKey,
      runAhead: Boolean(settingsKey) && tools.length === offered.length && !providerOptions.some(leavesWorkToProvider),
      ask(messages, { signal, speculative }) {
        const asked = ask(model, { ...params, prompt: messages, abortSignal: signal });
        return speculative ? fromFirstWord(asked, saysSomething) : asked;
      },
    });
    // The SDK runs the tools on seeing the last chunk, and by then the session must know that the turn is over.
    const held: Chunk[] = [];
    for await (const chunk of chunks) {
      follow(reply, chunk);
      if (held.length || chunk.type === 'finish' || chunk.type === 'generated') held.push(chunk);
      else yield chunk;
    }
    if (!reply.callIds.length) conversation.answered();
    yield* held;
  }

  return {
    specificationVersion: 'v3',
    async wrapGenerate(call) {
      const { value } = await think(call, generate).next();
      return (value as Extract<Chunk, { type: 'generated' }>).result;
    },
    async wrapStream(call) {
      const chunks = think(call, stream);
      // Awaited here, so that a refused request rejects as it would unwrapped, and the SDK retries it.
      const { value } = await chunks.next();
      const { result } = value as Extract<Chunk, { type: 'opened' }>;
      return { ...result, stream: ReadableStream.from(chunks) as Streamed['stream'] };
    },
  };
}
