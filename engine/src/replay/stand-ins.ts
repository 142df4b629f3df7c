import { assumedLatency, callsOf, keyOf, type Script, type ScriptCall, spread, type Timing } from './script';

export type Answer = Pick<ScriptCall, 'result' | 'durationMs'>;

/**
 * Answers a guess that its run never made: as another run recorded it, or else like some other call of that tool.
 * An empty answer would give a wrong guess away.
 */
export function createStandIns(scripts: Script[], { toolMs }: Timing) {
  const calls = scripts.flatMap(callsOf);
  const byKey = new Map(calls.map((call) => [call.key, call]));
  const byTool = Map.groupBy(calls, ({ tool }) => tool);
  return (tool: string, args: unknown): Answer => {
    const key = keyOf(tool, args);
    const others = byTool.get(tool) ?? [];
    const like = byKey.get(key) ?? others[spread(key) % others.length];
    return { result: like?.result ?? '', durationMs: like?.timed ? like.durationMs : (toolMs ?? assumedLatency(key)) };
  };
}
