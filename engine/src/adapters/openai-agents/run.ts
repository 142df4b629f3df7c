import type { Agent, FunctionTool, ModelRequest, RunContext, Tool } from '@openai/agents';
import type { Conversation } from '../shared/conversation';
import type { HostTool } from '../shared/options';
import { parseArguments } from '../shared/reply';
import { utterancesOf, type Turns } from './model';
import { earlyRunnerOf, isGuarded, routeTool } from './tools';

interface Call {
  type: string;
  callId?: string;
  arguments?: string;
}

/** One call of `runner.run`: the tools of its latest turn, and the guarded calls that it has under way. */
export class Run implements Turns {
  private tools: HostTool[] = [];
  private readonly guarded = new Set<Tool>();
  private readonly underWay = new Map<string, (result: unknown) => void>();
  private turns = 0;
  conversation?: Conversation;

  constructor(
    private readonly current: () => Conversation,
    private readonly apart: <T>(run: () => T) => T,
    /** Input guardrails run beside the first model call, and tools wait for their verdict. */
    private readonly hasInputGuardrails: (agent: Agent) => boolean,
  ) {}

  async route(agent: Agent, all: Tool[], context: RunContext): Promise<Tool[]> {
    const functions = all.filter((tool): tool is FunctionTool => tool.type === 'function');
    const awaitsVerdict = !this.turns && this.hasInputGuardrails(agent);
    for (const tool of functions) if (await isGuarded(tool, context)) this.guarded.add(tool);
    this.tools = functions.map((tool) => {
      const { name, description, parameters } = tool;
      // An MCP tool reports its failure in its result, and two namespaces may share a name.
      const plain = agent.tools.includes(tool) && functions.every((other) => other === tool || other.name !== name);
      const early = plain && !awaitsVerdict && !this.guarded.has(tool);
      const runEarly = earlyRunnerOf(tool, context);
      return {
        name,
        description,
        schema: parameters,
        runEarly: early ? (...given) => this.apart(() => runEarly(...given)) : undefined,
      };
    });
    // The SDK checks an approval against arguments that it parses by the tool's own `invoke`, so those keep theirs.
    return all.map((tool) =>
      tool.type === 'function' && !this.guarded.has(tool) ? routeTool(tool, () => this.open(), this.apart) : tool,
    );
  }

  begin(request: ModelRequest) {
    this.settle();
    this.turns++;
    const conversation = this.open();
    const handoffs = request.handoffs.map(({ toolName }) => toolName);
    return { conversation, reply: conversation.beginTurn(this.tools, utterancesOf(request.input), handoffs) };
  }

  /** A guarded call is run by the SDK, and the session is told when it starts and ends. */
  toolStarted(tool: Tool, call: Call) {
    if (!this.guarded.has(tool)) return;
    const { callId: id = '', arguments: input = '' } = call;
    const ended = new Promise((resolve) => this.underWay.set(id, resolve));
    this.open()
      .call({ id, name: tool.name, args: parseArguments(input), reuse: false }, () => ended)
      .catch(() => {});
  }

  toolEnded(result: unknown, { callId = '' }: Call) {
    this.underWay.get(callId)?.(result);
  }

  /** A call that was cancelled has no end of its own. */
  settle() {
    for (const resolve of this.underWay.values()) resolve(undefined);
    this.underWay.clear();
  }

  private open() {
    return (this.conversation = this.current());
  }
}
