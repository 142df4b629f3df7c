import { NoopSpan, NoopTrace, tool, withTraceContext, type FunctionTool, type RunContext } from '@openai/agents';
import type { Conversation } from '../shared/conversation';
import type { HostTool } from '../shared/options';
import { parseArguments } from '../shared/reply';
import { withStandIns } from '../shared/shadow';

/** `tool()` turns a plain `needsApproval` into a function of its own, which is how a fixed answer is told apart. */
const FIXED_APPROVAL = String(
  tool({ name: 'probe', description: '', parameters: { type: 'object' } as never, strict: false, execute: () => '' })
    .needsApproval,
);

export async function isGuarded(candidate: FunctionTool, context: RunContext): Promise<boolean> {
  if (candidate.inputGuardrails?.length || candidate.outputGuardrails?.length) return true;
  return String(candidate.needsApproval) !== FIXED_APPROVAL || candidate.needsApproval(context, undefined as never);
}

/**
 * `invoke` turns a throw into a sentence for the model, which would pass for a result. Just before, it marks the
 * current span as failed: this span throws there instead, before the tool's `errorFunction` is called.
 */
function failingSpan() {
  const span = new NoopSpan({ type: 'custom', name: 'speculation', data: {} }, undefined as never);
  span.setError = () => {
    throw new Error('The tool threw an error.');
  };
  return span;
}

export const earlyRunnerOf =
  (original: FunctionTool, context: RunContext): NonNullable<HostTool['runEarly']> =>
  (args, signal) =>
    withStandIns((standIn) =>
      withTraceContext({ trace: new NoopTrace(), span: failingSpan() }, () =>
        original.invoke(context, JSON.stringify(args), { signal, toolCall: standIn('its `toolCall`') }),
      ),
    );

/** The same tool, with its calls going through the session. `apart` keeps an agent that it runs out of the session. */
export function routeTool(original: FunctionTool, current: () => Conversation, apart: <T>(run: () => T) => T) {
  const invoke: FunctionTool['invoke'] = (context, input, details) => {
    const { toolCall, signal, resumeState } = details ?? {};
    const args = parseArguments(input) ?? input;
    return current().call({ id: toolCall?.callId ?? '', name: original.name, args, signal, reuse: !resumeState }, () =>
      apart(() => original.invoke(context, input, details)),
    );
  };
  // By descriptors, since a tool's namespace is kept in hidden properties.
  const descriptors = { ...Object.getOwnPropertyDescriptors(original), invoke: { value: invoke, enumerable: true } };
  return Object.defineProperties({}, descriptors) as FunctionTool;
}
