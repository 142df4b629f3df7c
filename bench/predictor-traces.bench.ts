// What prediction costs on real runs. BENCH_LOGS names a .jsonl of chat recordings, with NAME.tools.json beside it.
import { readFileSync } from 'node:fs';
import { episodeOf, type Recording } from '../engine/src';
import { taught } from '../engine/src/predict/testing/library';
import { percentile, report, timeEach } from './report';

const corpus = process.env.BENCH_LOGS?.replace(/\.jsonl$/, '');
if (!corpus) {
  console.log('  Set BENCH_LOGS to a file of recordings: skipped.');
  process.exit(0);
}

type Run = Recording & { model: string };
type Listed = { name: string; description: string; inputSchema: Record<string, unknown>; readOnly: boolean };

const runs = readFileSync(`${corpus}.jsonl`, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Run);
const tools = JSON.parse(readFileSync(`${corpus}.tools.json`, 'utf8')) as Listed[];
const episodes = runs.map((run) => episodeOf({ ...run, agent: run.model }));
const [learned, played] = [episodes.filter((_, i) => i % 3), episodes.filter((_, i) => i % 3 === 0)];

const began = performance.now();
const predictor = await taught(
  tools.map((tool) => ({ ...tool, schema: tool.inputSchema })),
  learned,
);
report('learning a recording', (performance.now() - began) / learned.length, 'ms', { atMost: 10 });

const decisionsMs: number[] = [];
for (const { agent, owner, history } of played) {
  const session = predictor.open({ agent, owner });
  const samples = await timeEach(history.length, (i) => {
    session.add(history[i]!);
    if (history[i]!.type !== 'assistant') session.forecast({ maxAgeMs: () => 10_000, elapsedMs: 0 });
  });
  decisionsMs.push(...samples);
}
const steps = played.flatMap(({ history }) => history).filter(({ type }) => type !== 'user').length;
report('a step', decisionsMs.reduce((a, b) => a + b) / steps, 'ms', { atMost: 0.5 });
report('a decision, p99', percentile(decisionsMs, 0.99), 'ms', { atMost: 2 });
report('the saved model', JSON.stringify(predictor.save()).length / 1e6, 'MB');
