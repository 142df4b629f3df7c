import type { Dice } from '../dice';
import type { ToolName } from '../systems/operations';

export interface Call {
  tool: ToolName;
  args: Record<string, string | number>;
}

/** Yields each reply's calls, is given their results, and returns its answer. */
export type Script<Result = string> = Generator<Call[], Result, unknown[]>;

export interface Job {
  tools: ToolName[];
  /** A run in which the agent once leaves its usual path, so that a guess is seen to miss. */
  showcaseSeed: number;
  prompt(dice: Dice): string;
  /** What the simulated model does. The predictor never sees this, only the calls that come of it. */
  script(dice: Dice): Script;
}

export function* call<Result>(tool: ToolName, args: Call['args']): Script<Result> {
  const [result] = yield [{ tool, args }];
  return result as Result;
}
