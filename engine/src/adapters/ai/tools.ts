import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual, types } from 'node:util';
import { asSchema, type ToolSet } from 'ai';
import type { Conversation } from '../shared/conversation';
import type { HostTool } from '../shared/options';
import { withStandIns } from '../shared/shadow';
import { isAsyncIterable, pushed } from '../shared/streams';

type Tool = ToolSet[string];
type Execute = NonNullable<Tool['execute']>;
type ExecuteOptions = Parameters<Execute>[1];

/** What bears on tools among the settings of `generateText`, `streamText` or `ToolLoopAgent`. */
export interface ToolSetup {
  tools?: ToolSet;
  /** AI SDK 6. */
  experimental_context?: unknown;
  /** AI SDK 7. */
  toolsContext?: object;
  toolApproval?: unknown;
}

const entryOf = (record: unknown, name: string) => (record as Record<string, unknown> | undefined)?.[name];

async function parse(schema: unknown, value: unknown): Promise<unknown> {
  const parsed = schema ? await asSchema(schema as Tool['inputSchema']).validate?.(value) : undefined;
  if (parsed && !parsed.success) throw parsed.error;
  return parsed ? parsed.value : value;
}

export const parseInput = (tool: Tool | undefined, args: unknown) => parse(tool?.inputSchema, args);

const contextOf = async (setup: ToolSetup, name: string) =>
  setup.experimental_context ?? parse(entryOf(setup.tools?.[name], 'contextSchema'), entryOf(setup.toolsContext, name));

/** Such a tool reports its progress to the user, which a speculation must not. */
const reportsProgress = (tool: Tool) => types.isGeneratorFunction(tool.execute);

export function earlyRunnerOf(setup: ToolSetup, name: string): HostTool['runEarly'] {
  const tool = setup.tools?.[name];
  const execute = tool?.execute;
  const approval = typeof setup.toolApproval === 'function' || entryOf(setup.toolApproval, name);
  if (!execute || tool.needsApproval || approval || reportsProgress(tool)) return undefined;
  return (args, abortSignal) =>
    withStandIns(async (standIn) => {
      const context = await contextOf(setup, name);
      const options = {
        toolCallId: `speculation-${randomUUID()}`,
        abortSignal,
        messages: standIn('`messages`'),
        experimental_sandbox: standIn('the sandbox'),
        experimental_context: context,
        context,
      };
      return lastOf(execute.call(tool, await parseInput(tool, args), options));
    });
}

async function lastOf(output: unknown, onEach?: (value: unknown) => void): Promise<unknown> {
  if (!isAsyncIterable(output)) return output;
  let last: unknown;
  for await (last of output) onEach?.(last);
  return last;
}

/** The same tool, with its calls going through the session. */
export function routeTool(setup: ToolSetup, name: string, tool: Tool, current: () => Conversation): Tool {
  const original = tool.execute;
  if (!original) return tool;

  async function call(input: unknown, options: ExecuteOptions, onProgress?: (value: unknown) => void) {
    const conversation = current();
    const { toolCallId: id, abortSignal: signal } = options;
    // The engine matches on what the model wrote. That stands for this call only if the SDK merely parsed it.
    const written = conversation.streamed(id)?.args;
    const asWritten =
      isDeepStrictEqual(written, input) || isDeepStrictEqual(await parseInput(tool, written).catch(() => {}), input);
    const context = entryOf(options, 'experimental_context') ?? entryOf(options, 'context');
    const sameContext = isDeepStrictEqual(await contextOf(setup, name).catch(() => {}), context);
    if (!sameContext) conversation.withdraw();
    return conversation.call({ id, name, signal, args: asWritten ? written : input, reuse: asWritten }, () =>
      lastOf(original?.call(tool, input, options), onProgress),
    );
  }

  const execute: Execute = (input, options) =>
    reportsProgress(tool) ? pushed((push) => call(input, options, push)) : call(input, options);
  return { ...tool, execute };
}
