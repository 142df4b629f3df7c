import { createForerun } from '@forerun/engine/openai-agents';
import { Agent, assistant, OpenAIProvider, Runner, setTracingDisabled, tool, user } from '@openai/agents';
import { isZod, type Driver, type PlainTool } from './driver';

setTracingDisabled(true);

export const toolOf = ({ name, description = name, schema, needsApproval, run }: PlainTool, more: object = {}) =>
  tool({
    name,
    description,
    parameters: schema,
    strict: isZod(schema),
    needsApproval,
    execute: (args: any, runContext: any, details: any) =>
      run(args, { signal: details.signal, context: runContext.context, callState: () => details.toolCall.callId }),
    ...more,
  } as any);

export const runnerAt = (baseURL: string) =>
  new Runner({
    model: 'scripted',
    modelProvider: new OpenAIProvider({ baseURL, apiKey: 'none', useResponses: false }),
  });

export const openaiAgents: Driver = {
  name: 'OpenAI Agents',
  strict: true,
  connect(engine, options) {
    const forerun = engine && createForerun(engine, options);
    return async ({ url, tools, messages, stream, context, session, signal, onText, onTool }) => {
      const runner = forerun?.wrap(runnerAt(url), session) ?? runnerAt(url);
      const agent = new Agent<any>({ name: 'Test', tools: tools.map((each) => toolOf(each)) });
      if (onTool) for (const hook of ['agent_tool_start', 'agent_tool_end'] as const) agent.on(hook, onTool);
      const input = messages.map(({ role, content }) => (role === 'user' ? user(content) : assistant(content)));
      const settings = { context, signal, maxTurns: 50 };
      if (!stream) {
        const result = await runner.run(agent, input, settings);
        return result.interruptions.length ? '' : (result.finalOutput ?? '');
      }
      const result = await runner.run(agent, input, { ...settings, stream });
      for await (const delta of result.toTextStream()) onText?.(delta);
      await result.completed;
      return result.interruptions.length ? '' : (result.finalOutput ?? '');
    };
  },
};
