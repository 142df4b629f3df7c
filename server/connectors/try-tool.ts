import { randomUUID } from 'node:crypto';
import { declarationOf, resolveSettings } from '@forerun/engine';
import { asWrite } from '../gateway/mcp/relayed-call';
import { plainResult, toolNamed } from '../gateway/tools';
import { causeOf } from './connector';
import type { Context } from './manage';

const MAX_SHOWN_CHARS = 100_000;

/** One real call. It is in no session, so it teaches the model nothing, but a write still outdates the guesses. */
export async function tryTool(
  { runtime, services, actor }: Context,
  input: { projectId: string; tool: string; args: unknown },
  signal = new AbortController().signal,
) {
  const { engine } = runtime.project(input.projectId);
  const { secrets } = services.connectors;
  const tool = toolNamed(services.connectors, input.projectId, input.tool);
  const context = {
    signal,
    speculative: false,
    headers: {},
    principal: `console/${actor}`,
    sessionId: randomUUID(),
    context: undefined,
  };
  const call = async () => tool.handler(input.args, context);
  const began = performance.now();
  const shown = (text: string, failed: boolean) => {
    const hidden = secrets.hide(text);
    return {
      failed,
      text: hidden.slice(0, MAX_SHOWN_CHARS),
      clipped: hidden.length > MAX_SHOWN_CHARS,
      durationMs: performance.now() - began,
    };
  };
  try {
    const { readOnly } = resolveSettings(declarationOf(tool), engine.policy);
    const value = await (readOnly ? call() : asWrite(() => engine, { method: tool.name }, call));
    const result = plainResult(tool, value);
    return shown(
      typeof result === 'string' ? result : JSON.stringify(result, null, 2),
      Boolean(tool.isFailure?.(value)),
    );
  } catch (error) {
    return shown(causeOf(error), true);
  }
}
