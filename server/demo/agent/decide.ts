import { isDeepStrictEqual } from 'node:util';
import { diceOf } from '../dice';
import type { Call, Job } from '../jobs/job';

const MAX_ATTEMPTS = 3;

/** A call that the model can see in its history. A failed one has no result. */
export interface Seen {
  tool: string;
  args: unknown;
  result?: unknown;
}

export interface Decision {
  thinkMs: number;
  calls: Call[];
  text: string;
}

/**
 * The simulated model's next reply. Like a real model it keeps nothing between turns: it follows the job's script
 * through the results in its history, and asks for the first that it lacks.
 */
export function decide(job: Job, seed: number, history: Seen[]): Decision {
  const dice = diceOf(seed);
  const thinkMs = dice.between(`think ${history.length}`, 2000, 4000);
  const attemptsAt = ({ tool, args }: Call) =>
    history.filter((seen) => seen.tool === tool && isDeepStrictEqual(seen.args, args));
  const resultOf = (call: Call) => attemptsAt(call).findLast(({ result }) => result !== undefined)?.result;

  const script = job.script(dice);
  let step = script.next();
  for (; !step.done; step = script.next(step.value.map(resultOf))) {
    const calls = step.value.filter((call) => resultOf(call) === undefined);
    const hopeless = calls.find((call) => attemptsAt(call).length >= MAX_ATTEMPTS);
    if (hopeless) return { thinkMs, calls: [], text: `I could not finish: ${hopeless.tool} keeps failing.` };
    if (calls.length) return { thinkMs, calls, text: '' };
  }
  return { thinkMs, calls: [], text: step.value };
}
