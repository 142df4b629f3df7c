import { createForerun, type ConversationOptions } from '@forerun/engine/ai';
import { isStepCount, streamText } from 'ai';
import { diceOf } from '../dice';
import type { Job } from '../jobs/job';
import type { Run, Services } from '../systems/services';
import { SIMULATED, simulatedModel } from './simulated-model';
import { TOOL_SETTINGS, toolsOf } from './tools';

const MAX_STEPS = 20;
const RUN_TIMEOUT_MS = 180_000;
const SYSTEM = 'You work in the back office of a manufacturer. Look things up with the tools, then answer briefly.';

/** An OpenAI-compatible endpoint, to use in place of the simulated model. */
export interface Endpoint {
  url: string;
  name: string;
  apiKey?: string;
}

export interface Assignment extends Run {
  job: Job;
  session: ConversationOptions & { id: string };
  endpoint?: Endpoint;
  signal: AbortSignal;
}

async function modelAt({ url, name, apiKey }: Endpoint) {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ name: 'demo', baseURL: url, apiKey, includeUsage: true })(name);
}

/** An ordinary AI SDK tool loop, behind the same adapter that any other would use. */
export async function createAgent(engine: Parameters<typeof createForerun>[0], services: Services) {
  const forerun = createForerun(engine, { tools: TOOL_SETTINGS });
  await forerun.declare(toolsOf(services.url, ''));

  return async function run({ job, seed, speed, session, endpoint, signal }: Assignment): Promise<string> {
    const model = endpoint ? await modelAt(endpoint) : simulatedModel(job, { seed, speed });
    const { token, leave } = services.admit({ seed, speed });
    const options = { ...session, speed, dataset: session.id, agent: endpoint?.name ?? SIMULATED };
    const settings = {
      model,
      tools: toolsOf(services.url, token, job.tools),
      instructions: SYSTEM,
      prompt: job.prompt(diceOf(seed)),
      stopWhen: isStepCount(MAX_STEPS),
      abortSignal: signal,
      timeout: RUN_TIMEOUT_MS,
      // The loop below meets the same error, and throws it.
      onError: () => {},
    };
    try {
      const result = forerun.wrap(streamText, options)(settings);
      for await (const part of result.stream) {
        if (part.type === 'error') throw part.error;
        if (part.type === 'abort') throw new Error('The run was stopped before it finished.');
      }
      return await result.text;
    } finally {
      await engine.session(options).end();
      leave();
    }
  };
}

export type Agent = Awaited<ReturnType<typeof createAgent>>;
