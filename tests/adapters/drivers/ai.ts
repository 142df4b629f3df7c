import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createForerun } from '@forerun/engine/ai';
import { generateText, jsonSchema, stepCountIs, streamText, tool } from 'ai';
import { isZod, type Driver, type PlainTool } from './driver';

export const toolOf = ({ schema, needsApproval, run }: PlainTool) =>
  tool({
    inputSchema: isZod(schema) ? schema : jsonSchema(schema),
    needsApproval,
    execute: async (args: any, options: any) =>
      run(args, {
        signal: options.abortSignal,
        context: options.experimental_context ?? options.context,
        callState: () => options.messages.length,
      }),
  });

export const ai: Driver = {
  name: 'the AI SDK',
  connect(engine, options) {
    const forerun = engine && createForerun(engine, options);
    return async ({ url, tools, messages, stream, context, session, signal, extraBody, onText }) => {
      const bare = {
        model: createOpenAICompatible({ name: 'test', baseURL: url, includeUsage: true })('scripted'),
        tools: Object.fromEntries(tools.map((each) => [each.name, toolOf(each)])),
        messages,
        stopWhen: stepCountIs(50),
        maxRetries: 0,
        abortSignal: signal,
        providerOptions: extraBody && { test: extraBody },
        experimental_context: context,
        toolsContext: Object.fromEntries(tools.map(({ name }) => [name, context])),
        onError() {},
      };
      const settings = forerun?.wrap(bare, session) ?? bare;
      if (!stream) return (await generateText(settings)).text;
      const result = streamText(settings);
      for await (const part of result.fullStream) {
        if (part.type === 'text-delta') onText?.(part.text);
        if (part.type === 'error') throw part.error;
      }
      return result.text;
    };
  },
};
