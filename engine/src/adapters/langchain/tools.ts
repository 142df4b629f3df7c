import { isDirectToolOutput, type ToolCall } from '@langchain/core/messages/tool';
import type { CallbackManagerForToolRun } from '@langchain/core/callbacks/manager';
import type { RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import type { StructuredTool } from '@langchain/core/tools';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { interopParseAsync, isInteropZodSchema } from '@langchain/core/utils/types';
import type { BaseMessage, Runtime } from 'langchain';
import type { Conversation } from '../shared/conversation';
import type { HostTool } from '../shared/options';
import { withStandIns } from '../shared/shadow';
import { isAsyncIterable } from '../shared/streams';

export type ToolConfig = RunnableConfig & Runtime & { toolCall?: ToolCall; state?: { messages: BaseMessage[] } };

/** `_call` is the tool's own work. Around it, LangChain parses, calls back, and makes the result a message. */
export type Tool = Pick<StructuredTool, 'name' | 'description' | 'schema' | 'responseFormat' | 'defaultConfig'> & {
  _call(input: unknown, manager: CallbackManagerForToolRun | undefined, config: ToolConfig): Promise<unknown>;
};

export const isTool = (tool: unknown): tool is Tool => typeof (tool as Partial<Tool> | undefined)?._call === 'function';

/** Runs `work` outside the present run, whose callbacks LangChain keeps in async-local storage. */
export const apart = <Result>(work: () => Result): Result =>
  AsyncLocalStorageProviderSingleton.getInstance().run(undefined, work);

export const schemaOf = (tool: Tool) => toJsonSchema(tool.schema) as Record<string, unknown>;

export const earlyRunnerOf =
  (tool: Tool, { context, store, configurable }: Runtime): HostTool['runEarly'] =>
  (args, signal) =>
    withStandIns(async (standIn) => {
      const input: unknown = isInteropZodSchema(tool.schema) ? await interopParseAsync(tool.schema, args) : args;
      // Without the graph's own entries, a tool cannot read its state, write to it or ask the user.
      const own = Object.entries(configurable ?? {}).filter(([key]) => !key.startsWith('__'));
      const shared = {
        context,
        store,
        signal,
        callbacks: [],
        configurable: { ...tool.defaultConfig?.configurable, ...Object.fromEntries(own) },
        writer: standIn('the stream writer'),
        interrupt: standIn('an interrupt'),
      };
      const config = {
        ...shared,
        config: shared,
        state: standIn("the agent's state"),
        toolCall: standIn('its `toolCall`'),
      };
      const result = await apart(() => tool._call(input, undefined, config));
      if (isAsyncIterable(result) || isDirectToolOutput(result)) {
        throw new Error('The tool returns a stream, a message or a command, which belongs to one real call.');
      }
      return result;
    });

/** A write lasts until the tool's last event. */
async function finish(output: unknown, manager: CallbackManagerForToolRun | undefined): Promise<unknown> {
  if (!isAsyncIterable(output)) return output;
  const events = output[Symbol.asyncIterator]();
  for (let step = await events.next(); ; step = await events.next()) {
    if (step.done) return step.value;
    await manager?.handleToolEvent(step.value);
  }
}

/**
 * The same tool, with its calls going through the session. A `wrapToolCall` hook would not do: with one in place,
 * LangChain fails the run on a tool's error where it would have told the model.
 */
export function routeTool(tool: Tool, conversationOf: (config: ToolConfig) => Conversation | undefined): Tool {
  const _call: Tool['_call'] = async (input, manager, config) => {
    const { toolCall, signal } = config;
    const conversation = conversationOf(config);
    if (!toolCall || !conversation) return tool._call(input, manager, config);
    return conversation.call({ id: toolCall.id ?? '', name: tool.name, args: toolCall.args, signal }, async () =>
      finish(await tool._call(input, manager, config), manager),
    );
  };
  return Object.assign(Object.create(tool) as Tool, { _call });
}
