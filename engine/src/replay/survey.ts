import { quantile } from './census';
import { type Script, slowest } from './script';

/** The shape of the work in the logs. It takes every run, and needs no predictor. */
export class Survey {
  readonly #counts = {
    runsWithCalls: 0,
    toolCalls: 0,
    reads: 0,
    untimedCalls: 0,
    blindCalls: 0,
    modelSteps: 0,
    untimedModelSteps: 0,
  };
  readonly #chains: number[] = [];
  readonly #followers = new Map<string, Map<string, number>>();
  #agentMs = 0;
  #readMs = 0;

  constructor(private readonly reads: Set<string>) {}

  add({ steps }: Script) {
    const counts = this.#counts;
    let chain = 0;
    let previous: string | undefined;
    const endTurn = () => {
      if (chain) this.#chains.push(chain);
      [chain, previous] = [0, undefined];
    };
    for (const { role, pauseMs, timed, calls } of steps) {
      if (role === 'user') {
        endTurn();
        continue;
      }
      const writes = calls.filter(({ tool }) => !this.reads.has(tool));
      counts.modelSteps++;
      counts.untimedModelSteps += Number(!timed);
      counts.toolCalls += calls.length;
      counts.reads += calls.length - writes.length;
      counts.untimedCalls += calls.filter((call) => !call.timed).length;
      counts.blindCalls += calls.filter((call) => call.blind).length;
      this.#agentMs += pauseMs + slowest(calls);
      this.#readMs += slowest(calls) - slowest(writes);
      if (!calls[0]) continue;
      chain++;
      if (previous) this.#follow(previous, calls[0].tool);
      previous = calls.at(-1)?.tool;
    }
    endTurn();
    counts.runsWithCalls += Number(steps.some((step) => step.calls.length));
  }

  get findings() {
    const followers = [...this.#followers.values()].map((counts) => [...counts.values()]);
    const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
    const transitions = sum(followers.map(sum));
    return {
      ...this.#counts,
      /** Tool steps between a user's message and the reply, over the turns that have any. */
      medianChain: quantile(this.#chains, 0.5) ?? 0,
      /** Of the time that a user waits for the agent. */
      readShare: this.#agentMs ? this.#readMs / this.#agentMs : 0,
      /** How often a tool is followed by its commonest follower. */
      topNextTool: transitions ? sum(followers.map((counts) => Math.max(...counts))) / transitions : 0,
    };
  }

  #follow(from: string, to: string) {
    const counts = this.#followers.get(from) ?? new Map<string, number>();
    this.#followers.set(from, counts.set(to, (counts.get(to) ?? 0) + 1));
  }
}

export type Findings = Survey['findings'];
