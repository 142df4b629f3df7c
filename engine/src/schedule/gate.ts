import type { Core } from '../core';
import type { SkipReason } from '../events';
import { percent } from '../percent';
import type { RegisteredTool } from '../tools/registry';
import { UNTIMED_LATENCY_MS } from './plan';

const MAX_IN_FLIGHT = 2;
/** How far above the threshold a second guess in flight, or one at a strained tool, must be. */
const MARGIN = 0.1;

export interface Refusal {
  reason: SkipReason;
  detail: string;
}

const refuse = (reason: SkipReason, detail: string): Refusal => ({ reason, detail });
/** 0.75 + 0.1 is not exactly 0.85. */
const reaches = (probability: number, bar: number) => probability >= Math.min(1, bar) - 1e-9;

export const latencyOf = (core: Core, tool: RegisteredTool): number =>
  core.health.of(tool).latency.meanMs ?? UNTIMED_LATENCY_MS;

/** What stops all speculation, of tools and of the model alike. */
export function engineRefusal({ policy, heldFor }: Core): Refusal | undefined {
  if (policy.stopped) return refuse('not-allowed', 'An operator has stopped all speculation.');
  return heldFor === undefined ? undefined : refuse('backing-off', heldFor);
}

/** Promise 1. Asked at launch, and again at commit. */
export function permissionRefusal(core: Core, { settings }: RegisteredTool): Refusal | undefined {
  const lapsed = settings.lapsed ? ' Its permission lapsed when the tool changed.' : '';
  if (!settings.readOnly) return refuse('not-read-only', `The tool is not declared read-only.${lapsed}`);
  if (!settings.allowSpeculative) return refuse('not-allowed', `The tool is not allowed to speculate.${lapsed}`);
  return engineRefusal(core);
}

export function thresholdRefusal(
  { settings: { threshold } }: RegisteredTool,
  probability: number,
): Refusal | undefined {
  if (reaches(probability, threshold)) return undefined;
  return refuse('under-threshold', `At ${percent(probability)} it is under the threshold of ${percent(threshold)}.`);
}

export function slotRefusal({ settings }: RegisteredTool, probability: number, inFlight: number): Refusal | undefined {
  if (inFlight >= MAX_IN_FLIGHT) return refuse('no-slot', 'The session already has two speculations in flight.');
  if (inFlight === 0 || reaches(probability, settings.threshold + MARGIN)) return undefined;
  return refuse('no-slot', `One speculation is in flight, and a second needs ${percent(settings.threshold + MARGIN)}.`);
}

/** Whether the tool, its upstream and the budgets can take one more call that nobody asked for. */
export function loadRefusal(
  core: Core,
  tool: RegisteredTool,
  guess: { sessionId: string; probability: number; thinkLeftMs: number },
): Refusal | undefined {
  const { worstBreaker, upstream } = core.health.of(tool);
  const { state, cause } = worstBreaker;
  if (state === 'open') return refuse('backing-off', `The breaker is open because ${cause}.`);
  if (state === 'probing' && upstream.guessCount) return refuse('backing-off', 'The breaker is waiting for its probe.');
  const cautiousBar = tool.settings.threshold + MARGIN;
  if (state === 'cautious' && !reaches(guess.probability, cautiousBar)) {
    return refuse('backing-off', `A guess needs ${percent(cautiousBar)} for now, because ${cause}.`);
  }
  const crowding = upstream.crowding({
    ...guess,
    most: core.policy.maxInFlightPerUpstream,
    latencyMs: latencyOf(core, tool),
  });
  return crowding ? refuse('no-slot', crowding) : budgetRefusal(core, tool);
}

export const spendOn = ({ settings }: RegisteredTool) => ({ calls: 1, cost: settings.costPerCall, tokens: 0 });

function budgetRefusal({ budgets, policy }: Core, tool: RegisteredTool): Refusal | undefined {
  for (const [name, limits] of [
    [tool.name, tool.settings],
    [undefined, policy],
  ] as const) {
    const { maxWastedCallsPerHour: calls, maxWastedCostPerHour: cost } = limits;
    const spent = budgets.exceeded(name, spendOn(tool), { calls, cost });
    if (spent)
      return refuse('over-budget', `The ${name ? "tool's" : "project's"} hourly budget for wasted ${spent} is spent.`);
  }
  return undefined;
}
