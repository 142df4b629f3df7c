import { randomUUID } from 'node:crypto';
import { ReadableStream } from 'node:stream/web';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModel } from 'ai';
import type { Job } from '../jobs/job';
import type { Run } from '../systems/services';
import { decide, type Decision, type Seen } from './decide';

export const SIMULATED = 'simulated';

type Model = Extract<LanguageModel, { specificationVersion: 'v4' }>;
type Prompt = Parameters<Model['doStream']>[0]['prompt'];
type Stream = Awaited<ReturnType<Model['doStream']>>['stream'];
type Part = Stream extends globalThis.ReadableStream<infer Chunk> ? Chunk : never;

/** The share of a turn that passes before its first token. */
const SILENT_SHARE = 0.8;

function historyOf(prompt: Prompt): Seen[] {
  const calls = new Map<string, Seen>();
  for (const part of prompt.flatMap(({ role, content }) => (role === 'system' ? [] : [...content]))) {
    if (part.type === 'tool-call') calls.set(part.toolCallId, { tool: part.toolName, args: part.input });
    if (part.type !== 'tool-result' || part.output.type !== 'json') continue;
    Object.assign(calls.get(part.toolCallId) ?? {}, { result: part.output.value });
  }
  return [...calls.values()];
}

const piecesOf = (text: string) => text.match(/.{1,16}/gsu) ?? [];

/** The reply in bursts, each sent at once. */
function burstsOf({ text, calls }: Decision): Part[][] {
  const said = piecesOf(text).map((delta): Part[] => [{ type: 'text-delta', id: 'text', delta }]);
  said[0]?.unshift({ type: 'text-start', id: 'text' });
  said.at(-1)?.push({ type: 'text-end', id: 'text' });
  const called = calls.flatMap(({ tool: toolName, args }) => {
    const [id, input] = [`call_${randomUUID().slice(0, 8)}`, JSON.stringify(args)];
    const bursts = piecesOf(input).map((delta): Part[] => [{ type: 'tool-input-delta', id, delta }]);
    bursts[0]?.unshift({ type: 'tool-input-start', id, toolName });
    bursts.at(-1)?.push({ type: 'tool-input-end', id }, { type: 'tool-call', toolCallId: id, toolName, input });
    return bursts;
  });
  return [...said, ...called];
}

const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);

/** A stand-in for a language model: it follows the job's script, and streams at a model's pace. */
export function simulatedModel(job: Job, { seed, speed }: Run): Model {
  async function* reply(prompt: Prompt, signal?: AbortSignal): AsyncIterable<Part> {
    const began = performance.now();
    const decision = decide(job, seed, historyOf(prompt));
    const bursts = burstsOf(decision);
    for (const [index, burst] of bursts.entries()) {
      const share = SILENT_SHARE + ((1 - SILENT_SHARE) * (index + 1)) / bursts.length;
      await sleep(Math.max(0, began + (decision.thinkMs * share) / speed - performance.now()), undefined, { signal });
      yield* burst;
    }
    const [input, output] = [tokensIn(prompt), tokensIn([decision.text, decision.calls])];
    yield {
      type: 'finish',
      finishReason: { unified: decision.calls.length ? 'tool-calls' : 'stop', raw: undefined },
      usage: {
        inputTokens: { total: input, noCache: input, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: output, text: output, reasoning: 0 },
      },
    };
  }

  return {
    specificationVersion: 'v4',
    provider: 'forerun-demo',
    modelId: SIMULATED,
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error('The simulated model only streams.')),
    doStream: async ({ prompt, abortSignal }) => ({
      stream: ReadableStream.from(reply(prompt, abortSignal)) as Stream,
    }),
  };
}
