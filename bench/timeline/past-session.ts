import { createEngine, VirtualClock, type EngineEvent, type Tool } from '@forerun/engine';

const STARTS_A_SPAN = ['message', 'think.started', 'call.started', 'speculation.launched', 'speculation.skipped'];

/** An agent that pages through a list, and now and then jumps: the real engine's events, on a virtual clock. */
export async function pastSession(leastSpans: number) {
  const clock = new VirtualClock(Date.now() - 7 * 86_400_000);
  const rows = Array.from({ length: 5 }, (_, row) => ({ row, warehouse: '华东仓库' }));
  const tool: Tool = {
    name: 'read_page',
    readOnly: true,
    allowSpeculative: true,
    handler: ({ cursor }: { cursor: string }) =>
      clock.sleep(900).then(() => ({ next: `c${Number(cursor.slice(1)) + 1}`, rows })),
  };
  const policy = {
    learnOnline: false,
    transitions: [{ from: tool.name, to: tool.name, probability: 0.9 }],
    projections: [{ tool: tool.name, argument: 'cursor', from: tool.name, path: '$.next' }],
  };
  const engine = createEngine({ tools: [tool], policy, clock });
  const events: EngineEvent[] = [];
  let spans = 0;
  engine.subscribe((event) => {
    events.push(event);
    if (STARTS_A_SPAN.includes(event.type)) spans++;
  });
  const session = engine.session();

  async function work() {
    for (let page = 0; spans < leastSpans; page += page % 7 === 6 ? 3 : 1) {
      if (page % 20 === 0) session.observe({ role: 'user', content: `Go on from c${page}.` });
      const args = { cursor: `c${page}` };
      const call = {
        id: `call-${page}`,
        type: 'function' as const,
        function: { name: tool.name, arguments: JSON.stringify(args) },
      };
      await session.think([], () =>
        clock.sleep(1500 + (page % 5) * 300).then(() => ({ role: 'assistant', content: null, tool_calls: [call] })),
      );
      await session.call(tool.name, args);
    }
    await engine.close();
  }
  await clock.run(work());
  return { key: session.key, events, spans };
}
