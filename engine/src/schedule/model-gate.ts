import type { Core } from '../core';
import { MODEL_TOOL, type SkipReason } from '../events';
import { engineRefusal } from './gate';

/**
 * How likely a predicted history must be for the model to start on it. A turn started early hides all of its thinking,
 * which is worth more than one tool's wait, so the bar is lower than a tool's.
 */
export const runAheadBar = (threshold: number): number => 0.8 * threshold;

/** Why the model may not start a turn early, if it may not. */
export function modelRefusal(
  core: Core,
  turn: { agent: string | undefined; probability: number; tokens: number },
): SkipReason | undefined {
  const { policy, modelBreaker, spoiledBranches, budgets } = core;
  const stopped = engineRefusal(core);
  if (stopped) return stopped.reason;
  const { state } = modelBreaker;
  if (state === 'open' || spoiledBranches.pauses(turn.agent)) return 'backing-off';
  if (turn.probability < (state === 'closed' ? runAheadBar(policy.threshold) : Math.min(1, policy.threshold + 0.1))) {
    return 'under-threshold';
  }
  const limits = { calls: policy.maxWastedModelCallsPerHour, tokens: policy.maxWastedTokensPerHour };
  return budgets.exceeded(MODEL_TOOL, { calls: 1, cost: 0, tokens: turn.tokens }, limits) && 'over-budget';
}
