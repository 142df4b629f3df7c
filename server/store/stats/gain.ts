import type { Tally } from '@forerun/engine/events';
import { add, type Sums } from './sums';

type Arm = 'control' | 'speculative';

/** Under this many sessions a side, the normal interval would claim too much. */
const MIN_SESSIONS = 30;
const Z_95 = 1.96;

/** Records a finished session's time in tools and the model against its calls. */
export function addArm(sums: Sums, control: boolean, { calls, waitedMs, modelWaitedMs }: Tally) {
  if (!calls) return;
  const ms = waitedMs + modelWaitedMs;
  const moments = { sessions: 1, calls, ms, callsCalls: calls * calls, callsMs: calls * ms, msMs: ms * ms };
  const arm: Arm = control ? 'control' : 'speculative';
  for (const [name, amount] of Object.entries(moments)) add(sums, `${arm}:${name}`, amount);
}

/** Time per call is a ratio of sums. Sessions, not calls, are the independent draws, so its variance is over them. */
function armOf(sums: Sums, arm: Arm) {
  const moment = (name: string) => sums[`${arm}:${name}`] ?? 0;
  const sessions = moment('sessions');
  const msPerCall = moment('ms') / moment('calls');
  const residual = moment('msMs') - 2 * msPerCall * moment('callsMs') + msPerCall ** 2 * moment('callsCalls');
  const relativeVariance = (Math.max(0, residual) * sessions) / (sessions - 1) / moment('ms') ** 2;
  return { sessions, msPerCall: sessions ? msPerCall : null, relativeVariance };
}

/** How much faster sessions ran than the control sessions, with a 95% interval once both sides have enough. */
export function gainOf(sums: Sums) {
  const { relativeVariance: controlVariance, ...control } = armOf(sums, 'control');
  const { relativeVariance, ...speculative } = armOf(sums, 'speculative');
  const speedUp = control.msPerCall && speculative.msPerCall ? control.msPerCall / speculative.msPerCall : null;
  const margin = Math.exp(Z_95 * Math.sqrt(controlVariance + relativeVariance));
  const enough = Math.min(control.sessions, speculative.sessions) >= MIN_SESSIONS;
  const interval = speedUp && enough ? { low: speedUp / margin, high: speedUp * margin } : null;
  return { control, speculative, speedUp, interval, minSessions: MIN_SESSIONS };
}
