import { AsyncLocalStorage } from 'node:async_hooks';
import { Agent, Runner, type Model, type RunState } from '@openai/agents';
import { Host } from '../shared/host';
import type { AdapterOptions, ConversationOptions, HostEngine } from '../shared/options';
import { routeModel } from './model';
import { Run } from './run';

export type { AdapterOptions, ConversationOptions } from '../shared/options';
export { shadowHeaders } from '../shared/shadow';

/**
 * Agents and runners are hooked in place, once: a copy would lose their listeners, and a saved run knows its agents by
 * identity. The hooks hold nothing of any run, and do nothing outside one that `wrap` began.
 */
const runs = new AsyncLocalStorage<Run | undefined>();
const hooked = new WeakSet<object>();

const isNew = (target: object) => !hooked.has(target) && Boolean(hooked.add(target));
const apart = <Result>(run: () => Result) => runs.run(undefined, run);

function hookModel<Given extends Model | string | undefined>(model: Given): Given | Model {
  if (typeof model !== 'object' || hooked.has(model)) return model;
  const routed = routeModel(model, () => runs.getStore());
  hooked.add(routed);
  return routed;
}

function hookRunner({ config }: Runner) {
  config.model = hookModel(config.model);
  const provider = config.modelProvider;
  if (hooked.has(provider)) return;
  config.modelProvider = { getModel: async (name) => hookModel(await provider.getModel(name)) };
  hooked.add(config.modelProvider);
}

function hookAgent(agent: Agent, visited = new Set<Agent>()) {
  if (visited.has(agent)) return;
  visited.add(agent);
  agent.model = hookModel(agent.model);
  for (const next of agent.handoffs) hookAgent((next instanceof Agent ? next : next.agent) as Agent, visited);
  if (!isNew(agent)) return;
  const getAllTools = agent.getAllTools.bind(agent);
  const value: Agent['getAllTools'] = async (context, ...rest) => {
    const tools = await getAllTools(context, ...rest);
    return runs.getStore()?.route(agent, tools, context) ?? tools;
  };
  Object.defineProperty(agent, 'getAllTools', { value, configurable: true, writable: true });
  agent.on('agent_tool_start', (_, tool, { toolCall }) => runs.getStore()?.toolStarted(tool, toolCall));
  agent.on('agent_tool_end', (_, _tool, result, { toolCall }) => runs.getStore()?.toolEnded(result, toolCall));
}

/** Forerun for the OpenAI Agents SDK. Make one for the process, and `wrap` a runner for each conversation. */
export function createForerun(engine: HostEngine, options: AdapterOptions = {}) {
  const host = new Host(engine, options);
  return {
    wrap(runner: Runner, session: ConversationOptions = {}): Pick<Runner, 'run'> {
      async function run(agent: Agent, input: string | RunState<unknown, Agent>, runOptions?: object) {
        hookRunner(runner);
        hookAgent(agent);
        const guardrails = ({ inputGuardrails }: Agent) => [
          ...inputGuardrails,
          ...(runner.config.inputGuardrails ?? []),
        ];
        const thisRun = new Run(host.follow(session), apart, (current) => guardrails(current).length > 0);
        const finish = () => {
          thisRun.settle();
          thisRun.conversation?.answered();
        };
        const started = runs.run(thisRun, () => runner.run(agent, input, runOptions));
        started.then((result) => (result as { completed?: Promise<void> }).completed).then(finish, finish);
        return started;
      }
      return { run: run as Runner['run'] };
    },
  };
}
