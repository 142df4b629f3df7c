import type { Watch } from '../schedule/health';
import { verdictOnError, type Verdict } from '../schedule/trouble';
import type { ToolContext } from '../tool';
import type { RegisteredTool } from '../tools/registry';

/** How a handler ended. `failure` is a value that it returned, but that the tool marks as a failure. */
export type Outcome<Value = unknown> = { ended: 'well' | 'failure'; value: Value } | { ended: 'threw'; error: unknown };

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ended === 'threw') throw outcome.error;
  return outcome.value;
}

function isFailure({ tool }: RegisteredTool, value: unknown): boolean {
  try {
    return tool.isFailure?.(value) ?? false;
  } catch {
    return true;
  }
}

/** The part of a result that is searched, recorded and audited. */
export const contentOf = ({ tool }: RegisteredTool, value: unknown): unknown =>
  tool.contentOf ? tool.contentOf(value) : value;

function verdictOn(outcome: Outcome, signal: AbortSignal): Verdict {
  if (outcome.ended === 'well') return { kind: 'fine' };
  return outcome.ended === 'threw' && !signal.aborted ? verdictOnError(outcome.error) : { kind: 'neutral' };
}

/** The one place where a handler is called. It never rejects. */
export async function runTool(
  tool: RegisteredTool,
  args: unknown,
  context: ToolContext,
  watch: Watch,
): Promise<Outcome> {
  const { signal } = context;
  let outcome: Outcome;
  try {
    const value = await tool.tool.handler(args, context);
    outcome = { ended: isFailure(tool, value) ? 'failure' : 'well', value };
  } catch (error) {
    outcome = { ended: 'threw', error };
  }
  watch.end(verdictOn(outcome, signal));
  return outcome;
}
