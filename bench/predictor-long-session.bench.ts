// Coverage when every task shares one session, as through `forerun mcp`, beside a session for each. Both start from
// nothing and learn as they go.
import { hash } from 'node:crypto';
import { addEvent, createEngine, emptyTally, figuresOf, fingerprint, stepsOf, VirtualClock } from '@forerun/engine';
import type { Session } from '@forerun/engine';
import { ASSUMED } from '@forerun/engine/replay';
import { report } from './report';
import { readCorpus } from './support/corpus';

const TOOL_MS = 1000;
const LEAST_SHARE = 0.7;

const { tools, recordings } = await readCorpus();
// Logs are often sorted by task or by agent.
const tasks = recordings.toSorted((a, b) => hash('sha256', a.id).localeCompare(hash('sha256', b.id))).map(stepsOf);

/** The figures of the second half of the tasks. */
async function play({ seesText, isOneSession }: { seesText: boolean; isOneSession: boolean }) {
  const clock = new VirtualClock();
  const results = new Map<string | undefined, string | undefined>();
  const engine = createEngine({
    clock,
    tools: tools.map((tool) => ({
      ...tool,
      allowSpeculative: true,
      handler: (args) => clock.sleep(TOOL_MS).then(() => results.get(fingerprint(tool.name, args)) ?? ''),
    })),
  });
  // `forerun mcp` sees no text, and learns more often than the library does.
  const learnEveryCalls = isOneSession && !seesText ? 16 : undefined;
  const tally = emptyTally();
  let session: Session | undefined;
  for (const [i, steps] of tasks.entries()) {
    if (i === tasks.length >> 1) engine.subscribe((event) => addEvent(tally, event));
    for (const { tool, args, result } of steps.flatMap(({ calls }) => calls))
      results.set(fingerprint(tool, args), result);
    await clock.advance(ASSUMED.longestThinkMs);
    const live = (session ??= engine.session({ principal: 'local', learnEveryCalls }));
    for (const { role, text, pauseMs = ASSUMED.thinkMs, calls } of steps) {
      await clock.advance(Math.min(pauseMs, ASSUMED.longestThinkMs));
      if (text && seesText) live.observe({ role, content: text });
      // A recorded call may name a tool that does not exist.
      await clock.run(Promise.allSettled(calls.map(({ tool, args }) => live.call(tool, args))));
    }
    if (isOneSession) continue;
    await clock.run(live.end());
    session = undefined;
  }
  const { coverage, hitRate } = figuresOf(tally);
  return { coverage: 100 * (coverage ?? 0), hitRate: 100 * (hitRate ?? 0) };
}

for (const seesText of [false, true]) {
  const text = seesText ? 'with text' : 'without text';
  const apart = await play({ seesText, isOneSession: false });
  report(`a session for each task, ${text}: coverage`, apart.coverage, '%');
  report('  hit rate', apart.hitRate, '%');
  const together = await play({ seesText, isOneSession: true });
  report(`one session, ${text}: coverage`, together.coverage, '%', {
    atLeast: Math.round(LEAST_SHARE * apart.coverage),
  });
  report('  hit rate', together.hitRate, '%');
}
