import type { Waste } from '../api';
import type { Clock } from '../clock';
import { MODEL_TOOL } from '../events';

const MINUTE_MS = 60_000;
const MINUTES = 60;
const ALL_TOOLS = Symbol('all tools');
const MEASURES = ['calls', 'cost', 'tokens'] as const;
/** Sums of prices such as 0.1 are not exact. */
const ROUNDING = 1e-9;

export type Spend = Omit<Waste, 'tool'>;
type Account = string | typeof ALL_TOOLS;
export const NOTHING: Spend = { calls: 0, cost: 0, tokens: 0 };

function add(total: Spend, spend: Spend, sign = 1): Spend {
  for (const measure of MEASURES) total[measure] += sign * spend[measure];
  return total;
}

const accountsOf = (tool: string): Account[] => (tool === MODEL_TOOL ? [tool] : [tool, ALL_TOOLS]);

/** The last hour's waste. A launch counts as waste until it commits, so that open ones cannot overshoot a budget. */
export class Budgets {
  readonly #minutes = new Map<Account, (Spend & { minute: number })[]>();
  #elsewhere = new Map<Account, Spend>();

  constructor(private readonly clock: Clock) {}

  /** Returns a function that replaces the charge with what was wasted in the end. */
  charge(tool: string, spend: Spend): (wasted: Spend) => void {
    const buckets = accountsOf(tool).map((account) => add(this.#currentBucket(account), spend));
    return (wasted) => buckets.forEach((bucket) => add(add(bucket, spend, -1), wasted));
  }

  /** The first of `limits` that `spend` would pass, for one tool or for all together. */
  exceeded(tool: string | undefined, spend: Spend, limits: Partial<Spend>): keyof Spend | undefined {
    const limited = MEASURES.filter((measure) => limits[measure] !== undefined && spend[measure] > 0);
    if (!limited.length) return undefined;
    const account = tool ?? ALL_TOOLS;
    const total = add({ ...spend }, this.#elsewhere.get(account) ?? NOTHING);
    for (const bucket of this.#lastHour(account)) add(total, bucket);
    return limited.find((measure) => total[measure] > (limits[measure] ?? Infinity) + ROUNDING);
  }

  setElsewhere(waste: Waste[]): void {
    this.#elsewhere = new Map();
    for (const spend of waste) {
      for (const account of accountsOf(spend.tool)) {
        this.#elsewhere.set(account, add(this.#elsewhere.get(account) ?? { ...NOTHING }, spend));
      }
    }
  }

  get #minute(): number {
    return Math.floor(this.clock.now() / MINUTE_MS);
  }

  #lastHour(account: Account) {
    const buckets = this.#minutes.getOrInsert(account, []);
    while (buckets[0] && buckets[0].minute < this.#minute - MINUTES) buckets.shift();
    return buckets;
  }

  #currentBucket(account: Account): Spend {
    const buckets = this.#lastHour(account);
    const latest = buckets.at(-1);
    if (latest?.minute === this.#minute) return latest;
    const bucket = { ...NOTHING, minute: this.#minute };
    buckets.push(bucket);
    return bucket;
  }
}
