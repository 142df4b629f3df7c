import { randomUUID } from 'node:crypto';
import { createForerun } from '@forerun/engine/langchain';
import { MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import type { Driver, PlainTool } from './driver';

export const toolOf = ({ name, description = name, schema, run }: PlainTool) =>
  tool(
    async (args: any, config: any) =>
      run(args, { signal: config.signal, context: config.context, callState: () => config.state.messages.length }),
    { name, description, schema },
  );

export const modelAt = (baseURL: string, more: object = {}) =>
  new ChatOpenAI({ model: 'scripted', apiKey: 'none', maxRetries: 0, configuration: { baseURL }, ...more });

export const langchain: Driver = {
  name: 'LangChain',
  connect(engine, options) {
    const forerun = engine && createForerun(engine, options);
    return async ({ url, tools, messages, stream, context, session = {}, signal, extraBody, onText, onTool }) => {
      const guarded = tools.filter(({ needsApproval }) => needsApproval).map(({ name }) => name);
      const interruptOn = Object.fromEntries(guarded.map((name) => [name, true]));
      const params = {
        model: modelAt(url, { modelKwargs: extraBody }),
        tools: tools.map(toolOf),
        ...(guarded.length && {
          middleware: [humanInTheLoopMiddleware({ interruptOn })],
          checkpointer: new MemorySaver(),
        }),
      };
      const agent = (forerun?.wrap(createAgent, { session: () => session }) ?? createAgent)(params) as any;
      const configurable = guarded.length ? { thread_id: randomUUID() } : {};
      const callbacks = onTool && [{ awaitHandlers: true, handleToolStart: onTool, handleToolEnd: onTool }];
      const config = { callbacks, context, signal, configurable, recursionLimit: 100 };
      if (!stream) return (await agent.invoke({ messages }, config)).messages.at(-1).text;
      let answer = '';
      for await (const [mode, value] of await agent.stream(
        { messages },
        { ...config, streamMode: ['messages', 'values'] },
      )) {
        if (mode === 'values') answer = value.messages?.at(-1).text ?? '';
        else if (value[0].type === 'ai' && value[0].text) onText?.(value[0].text);
      }
      return answer;
    };
  },
};
