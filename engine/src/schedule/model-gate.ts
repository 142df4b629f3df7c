import type { Core } from '../core';
import { MODEL_TOOL, type SkipReason } from '../events';
import { engineRefusal } from './gate';

/** A turn with this head start needs the threshold's odds; one with twice as much needs half those odds. */
const PAR_LEAD_MS = 1000;

/** How likely a predicted history must be at the least, however much starting on it would save. */
export const runAheadBar = (threshold: number): number => threshold / 2;

/** Why the model may not start a turn early, if it may not. `leadMs` is how long before the host would ask. */
export function modelRefusal(
  core: Core,
  turn: { agent: string | undefined; probability: number; leadMs: number; tokens: number },
): SkipReason | undefined {
  const { policy, modelBreaker, spoiledBranches, budgets } = core;
  const { probability, leadMs, tokens } = turn;
  const stopped = engineRefusal(core);
  if (stopped) return stopped.reason;
  const { state } = modelBreaker;
  if (state === 'open' || spoiledBranches.pauses(turn.agent)) return 'backing-off';
  if (state !== 'closed' && probability < policy.threshold + 0.1) return 'backing-off';
  const gain = probability * (1 - policy.threshold) * leadMs;
  const waste = (1 - probability) * policy.threshold * PAR_LEAD_MS;
  if (gain < waste) return 'under-threshold';
  const limits = { calls: policy.maxWastedModelCallsPerHour, tokens: policy.maxWastedTokensPerHour };
  return budgets.exceeded(MODEL_TOOL, { calls: 1, cost: 0, tokens }, limits) && 'over-budget';
}
