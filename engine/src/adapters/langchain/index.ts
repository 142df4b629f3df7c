import type { AgentMiddleware, BaseMessage, Runtime } from 'langchain';
import type { Conversation } from '../shared/conversation';
import { Host } from '../shared/host';
import type { AdapterOptions, ConversationOptions, HostEngine } from '../shared/options';
import { middlewareOf } from './middleware';
import { isTool, routeTool, type Tool } from './tools';

export type { AdapterOptions, ConversationOptions } from '../shared/options';
export { shadowHeaders } from '../shared/shadow';

export interface WrapOptions {
  /** Describes each run's session. Its id is the run's `thread_id` unless this gives another. */
  session?(runtime: Runtime): ConversationOptions;
  /**
   * Middleware that comes between the model and a tool, such as `humanInTheLoopMiddleware`, does not say which tools
   * it guards. Beside it, only the tools named here run early.
   */
  unguarded?: string[];
}

interface AgentParams {
  name?: string;
  tools?: readonly unknown[];
  middleware?: readonly Pick<AgentMiddleware, 'name'>[];
}

const mayGuard = (middleware: Partial<AgentMiddleware>) => Boolean(middleware.afterModel ?? middleware.wrapToolCall);

function route(host: Host, params: AgentParams, options: WrapOptions): AgentParams {
  const { tools = [], middleware = [] } = params;
  // With no thread, a run is known by its input, which stays one object while it lasts.
  const unthreaded = new WeakMap<BaseMessage, () => Conversation>();

  function open(runtime: Runtime, messages: BaseMessage[]): Conversation {
    const thread = runtime.configurable?.thread_id;
    const described = { id: thread === undefined ? undefined : String(thread), ...options.session?.(runtime) };
    const input = messages.findLast(({ type }) => type === 'human') ?? messages[0];
    if (described.id !== undefined || !input) return host.open(described);
    const current = unthreaded.getOrInsertComputed(input, () => host.follow(described));
    return current();
  }

  const originals = new Map<unknown, Tool>();
  const routed = tools.map((tool) => {
    if (!isTool(tool)) return tool;
    const twin = routeTool(tool, (config) => config.state && open(config, config.state.messages));
    if (!middleware.some(mayGuard) || options.unguarded?.includes(tool.name)) originals.set(twin, tool);
    return twin;
  });
  const last = middlewareOf({ agentName: params.name ?? 'model', originals, open });
  return { ...params, tools: routed, middleware: [...middleware, last] };
}

/** Forerun for LangChain's agents. Make one for the process. */
export function createForerun(engine: HostEngine, options: AdapterOptions = {}) {
  const host = new Host(engine, options);
  return {
    /** Gives back `createAgent`, making agents that work through the engine. One agent serves any number of runs. */
    wrap: <Create extends (params: never) => unknown>(create: Create, wrapOptions: WrapOptions = {}) =>
      ((params: AgentParams) => create(route(host, params, wrapOptions) as never)) as unknown as Create,
  };
}
