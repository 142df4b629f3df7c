import { type EngineEvent, MODEL_TOOL } from '../events';
import { addEvent, emptyTally, figuresOf, type Tally } from '../figures';
import { type Script, slowest } from './script';

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : 1);

/** Folds a replay's events, overall and by tool, beside what the same runs take with no engine. */
export class Score {
  readonly #all = emptyTally();
  readonly #byTool = new Map<string, Tally>();
  readonly #lostTo = new Map<string, number>();
  /** By tool: the wait that its reads would spare by taking no time. */
  readonly #hideableMs = new Map<string, number>();
  #serialMs = 0;

  addEvent(event: EngineEvent) {
    addEvent(this.#all, event);
    if ('tool' in event && event.tool !== MODEL_TOOL) {
      addEvent(this.#byTool.getOrInsertComputed(event.tool, emptyTally), event);
    }
    const write = event.type === 'call.ended' ? event.miss?.outdatedBy : undefined;
    if (write && write.sessionId !== event.sessionId) add(this.#lostTo, write.tool, 1);
  }

  addScript({ steps }: Script, reads: Set<string>) {
    for (const { role, pauseMs, calls } of steps) {
      if (role === 'user') continue;
      const waitMs = slowest(calls);
      this.#serialMs += pauseMs + waitMs;
      const critical = calls.find((call) => call.durationMs === waitMs);
      if (critical)
        add(this.#hideableMs, critical.tool, waitMs - slowest(calls.filter(({ tool }) => !reads.has(tool))));
    }
  }

  get figures() {
    const serialMs = this.#serialMs;
    const hideableMs = this.#hideableMs.values().reduce((sum, ms) => sum + ms, 0);
    return {
      ...figuresOf(this.#all),
      serialMs,
      speedUp: ratio(serialMs, this.#all.modelWaitedMs + this.#all.waitedMs),
      ceiling: ratio(serialMs, serialMs - hideableMs),
    };
  }

  /** Each tool's speed-up and ceiling are the whole run's, as if only that tool were sped up. */
  get byTool() {
    const gain = (savedMs: number) => ratio(this.#serialMs, this.#serialMs - savedMs);
    return [...this.#byTool]
      .map(([tool, tally]) => {
        const { calls, reads, launches, commits, coverage, hitRate, savedMs } = figuresOf(tally);
        const [speedUp, ceiling] = [gain(savedMs), gain(this.#hideableMs.get(tool) ?? 0)];
        return { tool, calls, reads, launches, commits, coverage, hitRate, savedMs, speedUp, ceiling };
      })
      .sort((a, b) => b.reads - a.reads || b.calls - a.calls || a.tool.localeCompare(b.tool));
  }

  /** Hits lost to other sessions' writes, by the write's tool. */
  get lostTo() {
    return [...this.#lostTo].map(([tool, hits]) => ({ tool, hits })).sort((a, b) => b.hits - a.hits);
  }
}

function add(sums: Map<string, number>, key: string, amount: number) {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

export type ReplayFigures = Score['figures'];
