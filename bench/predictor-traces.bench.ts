// What prediction costs on real runs. BENCH_LOGS names a .jsonl of chat recordings, with NAME.tools.json beside it.
import { readFileSync } from 'node:fs';
import type * as Engine from '@forerun/engine';
import type { Recording, Tool } from '@forerun/engine';
import { percentile, report } from './report';

const corpus = process.env.BENCH_LOGS?.replace(/\.jsonl$/, '');
if (!corpus) {
  console.log('  Set BENCH_LOGS to a file of recordings: skipped.');
  process.exit(0);
}

// The built engine, as users run it: tsx names each closure of the source as it is made, which takes time.
const built = new URL('../engine/dist/index.js', import.meta.url).href;
const { createEngine, fingerprint, stepsOf, VirtualClock } = (await import(built)) as typeof Engine;

const THINK_MS = 2000;
const TOOL_MS = 1000;

const runs = readFileSync(`${corpus}.jsonl`, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Recording & { model: string })
  .map((run) => ({ ...run, agent: run.model }));
const tools = JSON.parse(readFileSync(`${corpus}.tools.json`, 'utf8')) as Omit<Tool, 'handler'>[];
const [learned, played] = [runs.filter((_, i) => i % 3), runs.filter((_, i) => i % 3 === 0)];

const results = new Map(
  played
    .flatMap(stepsOf)
    .flatMap(({ calls }) => calls.map(({ tool, args, result }) => [fingerprint(tool, args), result] as const)),
);

const clock = new VirtualClock();
/** The engine does all its thinking in deferred work, which is timed here: redaction, forecast and launch. */
let workMs = 0;
const timed = (run: () => void) => () => {
  const began = performance.now();
  run();
  workMs += performance.now() - began;
};
const engine = createEngine({
  clock: {
    now: () => clock.now(),
    setTimeout: (run, ms) => clock.setTimeout(run, ms),
    clearTimeout: (timer) => clock.clearTimeout(timer),
    defer: (run) => clock.defer(timed(run)),
  },
  policy: { learnOnline: false },
  tools: tools.map((tool) => ({
    ...tool,
    allowSpeculative: tool.readOnly,
    handler: (args) => clock.sleep(TOOL_MS).then(() => results.get(fingerprint(tool.name, args)) ?? ''),
  })),
});

const began = performance.now();
await clock.run(engine.learn(learned), 600_000);
report('learning a recording', (performance.now() - began) / learned.length, 'ms', { atMost: 10 });

/** A decision is all the work from the end of one message or step to the end of the next one's thinking. */
const decisionsMs: number[] = [];
let modelSteps = 0;
async function play(run: Recording) {
  const session = engine.session({ agent: run.agent });
  for (const { role, text, calls } of stepsOf(run)) {
    await clock.sleep(THINK_MS);
    decisionsMs.push(workMs);
    workMs = 0;
    if (role === 'assistant') modelSteps++;
    if (text) session.observe({ role, content: text });
    // A recorded call may name a tool that does not exist.
    await Promise.allSettled(calls.map(({ tool, args }) => session.call(tool, args)));
  }
  await session.end();
}
workMs = 0;
for (const run of played) await clock.run(play(run));
report('a step', decisionsMs.reduce((a, b) => a + b) / modelSteps, 'ms', { atMost: 0.5 });
report('a decision, p99', percentile(decisionsMs, 0.99), 'ms', { atMost: 2 });

const saved = JSON.stringify(engine.saveModel());
report('the saved model', saved.length / 1e6, 'MB');
const loadBegan = performance.now();
engine.loadModel(JSON.parse(saved) as Engine.SavedModel);
report('parsing and loading it', performance.now() - loadBegan, 'ms');
