import type { Span } from '../formats/types';

const MAX_ANCESTORS = 256;

/**
 * One trace's model and tool spans, by the agent loop that made them, each in order of time. The main loop's
 * key is empty. An agent that runs inside a tool call has a loop of its own, under that call's span id.
 */
export function lanesOf(trace: Span[]): Map<string, Span[]> {
  const byId = new Map(trace.map((span) => [span.spanId, span]));
  const ancestorsOf = (span: Span) => {
    const ancestors: Span[] = [];
    let parent = byId.get(span.parentId ?? '');
    for (; parent && ancestors.length < MAX_ANCESTORS; parent = byId.get(parent.parentId ?? '')) ancestors.push(parent);
    return ancestors;
  };
  const tools = trace.filter((span) => span.kind === 'tool');
  const hosts = new Map<Span, Span | undefined>();
  /** Some frameworks leave a sub-agent's span beside the call that ran it, so that only the times tell. */
  const hostOf = (agent: Span) => {
    const runs = (tool: Span) => tool.start! < agent.start! && agent.end! <= tool.end!;
    return hosts.getOrInsertComputed(agent, () => tools.findLast(runs));
  };

  const repeats = new Set<Span>();
  const laneOf = new Map<Span, string>();
  for (const span of trace.filter(({ kind }) => kind === 'tool' || kind === 'model')) {
    const ancestors = ancestorsOf(span);
    const outer = ancestors.find(({ kind }) => kind !== 'other');
    // Layers of instrumentation each wrap the same call. The innermost model span and the outermost tool span count.
    if (span.kind === 'model' && outer?.kind === 'model') {
      repeats.add(outer);
      if (!span.messages?.length) span.messages = outer.messages;
    } else if (span.kind === 'tool' && outer?.call?.name === span.call?.name) {
      repeats.add(span);
      outer!.call!.args ??= span.call!.args;
      outer!.result ??= span.result;
    }
    const agent = ancestors.find(({ kind }) => kind === 'agent');
    const host = ancestors.find(({ kind }) => kind === 'tool') ?? (agent && hostOf(agent));
    laneOf.set(span, host?.spanId ?? '');
  }

  const lanes = new Map<string, Span[]>();
  for (const [span, lane] of [...laneOf].sort(([a], [b]) => (a.start ?? 0) - (b.start ?? 0))) {
    if (!repeats.has(span)) lanes.getOrInsert(lane, []).push(span);
  }
  return lanes;
}
