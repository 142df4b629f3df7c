// Coverage through each adapter in real time, over HTTP streaming, beside the plain library's on the same runs.
// BENCH_LOGS names a .jsonl of timestamped one-question chats whose calls are all reads, with NAME.tools.json beside it.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { addEvent, createEngine, emptyTally, type Engine } from '@forerun/engine';
import { startModelServer } from '../examples/support/model-server';
import { DRIVERS } from '../tests/adapters/drivers';
import type { Driver } from '../tests/adapters/drivers/driver';
import { play, serveRecorded, type Run } from './gateway/playback';
import { report } from './report';

const [LEARNED, PLAYED] = [400, 24];

const logs = process.env.BENCH_LOGS;
if (!logs) {
  console.log('  Set BENCH_LOGS to a file of recordings: skipped.');
  process.exit(0);
}
const declared = JSON.parse(readFileSync(logs.replace(/\.jsonl$/, '.tools.json'), 'utf8')) as {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}[];
const runs = readFileSync(logs, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Run);
const sample = runs.slice(-PLAYED);
const upstream = await serveRecorded(sample, declared);
const answerOf = (name: string) => (args: Record<string, string>) => upstream.answer(name, args, false);
const tools = declared.map((tool) => ({
  ...tool,
  readOnly: true,
  allowSpeculative: true,
  handler: answerOf(tool.name),
}));

const teacher = createEngine({ tools });
await teacher.learn(
  runs
    .slice(0, -PLAYED)
    .slice(0, LEARNED)
    .map(({ id, model, messages }) => ({ id, agent: model, messages })),
);

/** Predictions only: a read that started because it had streamed is not counted. */
async function coverage(engine: Engine, playOne: (run: Run) => Promise<unknown>) {
  const tally = emptyTally();
  engine.subscribe((event) => addEvent(tally, event));
  await Promise.all(sample.map(playOne));
  await engine.close();
  return (100 * tally.commits) / tally.reads;
}

/** Gives the run's replies in turn, each after its recorded time. */
const serveReplies = ({ messages }: Run) =>
  startModelServer(async ({ messages: { length } }) => {
    const { content, timestamp, tool_calls = [] } = messages[length] as Run['messages'][number];
    await sleep(Date.parse(timestamp) - Date.parse(messages[length - 1]?.timestamp ?? timestamp));
    return {
      text: content ?? undefined,
      calls: tool_calls.map(({ function: call }) => [call.name, JSON.parse(call.arguments)]),
    };
  });

const trained = { model: teacher.saveModel(), policy: { learnOnline: false } };
const library = createEngine({ ...trained, tools });

function through(driver: Driver) {
  const engine = createEngine(trained);
  const ask = driver.connect(engine, { speculate: declared.map(({ name }) => name) });
  return coverage(engine, async (run) => {
    const { url, close } = await serveReplies(run);
    await ask({
      url,
      stream: true,
      tools: tools.map(({ inputSchema, handler, ...tool }) => ({ ...tool, schema: inputSchema, run: handler })),
      messages: [{ role: 'user', content: run.messages[0]?.content ?? '' }],
      session: { principal: run.id, agent: run.model },
    }).finally(close);
  });
}

const [reference, ...figures] = await Promise.all([
  coverage(library, (run) => play(run, library.session({ principal: run.id, agent: run.model }))),
  ...DRIVERS.map(through),
]);
report('the library', reference, '%');
for (const [index, { name }] of DRIVERS.entries()) {
  report(name, figures[index] ?? NaN, '%', { atLeast: Number((reference - 5).toFixed(1)) });
}
