import { assumedLatency, callsOf, keyOf, type Script, type ScriptCall, spread, type Timing } from './script';

export type Answer = Pick<ScriptCall, 'result' | 'durationMs'>;

/**
 * Answers a guess that its run never made: as another run recorded it, or else like some other call of that tool.
 * An empty answer would give a wrong guess away.
 */
export function createStandIns(scripts: Script[], { toolMs }: Timing) {
  const byKey = new Map<string, ScriptCall>();
  const byTool = new Map<string, ScriptCall[]>();
  for (const call of scripts.flatMap(callsOf)) {
    byKey.set(call.key, call);
    if (!byTool.has(call.tool)) byTool.set(call.tool, []);
    byTool.get(call.tool)!.push(call);
  }
  return (tool: string, args: unknown): Answer => {
    const key = keyOf(tool, args);
    const others = byTool.get(tool) ?? [];
    const like = byKey.get(key) ?? others[spread(key) % others.length];
    return { result: like?.result ?? '', durationMs: like?.timed ? like.durationMs : (toolMs ?? assumedLatency(key)) };
  };
}
