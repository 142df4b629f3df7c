import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createForerun } from '@forerun/engine/ai';
import { generateText, jsonSchema, stepCountIs, streamText, tool } from 'ai';
import { isZod, type Driver, type PlainTool } from './driver';

export const toolOf = ({ description, schema, needsApproval, run }: PlainTool) =>
  tool({
    description,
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
    return async ({ url, tools, messages, stream, context, session, signal, extraBody, onText, onTool }) => {
      // Each major version of the SDK reads its own names among these.
      const settings: any = {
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
        experimental_onToolCallStart: onTool,
        experimental_onToolCallFinish: onTool,
      };
      if (!stream) return (await (forerun?.wrap(generateText, session) ?? generateText)(settings)).text;
      const result = (forerun?.wrap(streamText, session) ?? streamText)(settings);
      for await (const part of result.fullStream) {
        if (part.type === 'text-delta') onText?.(part.text);
        if (part.type === 'error') throw part.error;
      }
      return result.text;
    };
  },
};
