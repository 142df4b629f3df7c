// What a decision costs: taking in one result and forecasting the next calls, on invented data.
import type { HistoryEntry, Predictor } from '../engine/src/predict';
import {
  asks,
  episodes,
  findsMember,
  LIBRARY,
  read,
  step,
  taught,
  teach,
  visit,
} from '../engine/src/predict/testing/library';
import { percentile, report, timeEach } from './report';

const OPTIONS = { maxAgeMs: () => 10_000, elapsedMs: 0 };
const SESSIONS = 2000;

function decisionsOf(predictor: Predictor, history: HistoryEntry[]): Promise<number[]> {
  const session = predictor.open({ owner: 'newcomer' });
  return timeEach(history.length, (i) => {
    session.add(history[i]!);
    session.forecast(OPTIONS);
  });
}

async function decisionsOfMany(predictor: Predictor, count: number, historyOf: (n: number) => HistoryEntry[]) {
  const samples: number[] = [];
  for (const { history } of episodes(count, historyOf, 10_000))
    samples.push(...(await decisionsOf(predictor, history)));
  // The first fifth warms the compiler up.
  return samples.slice(samples.length / 5);
}

const library = await taught(LIBRARY, episodes(300, visit));

// Measured first, while nothing else is waiting to be collected.
function liveBytes(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
}
const before = liveBytes();
const sessions = Array.from({ length: SESSIONS }, (_, n) => {
  const session = library.open({ owner: `owner-${n}` });
  for (const entry of [asks(n), findsMember(n), ...visit(n + 1)]) session.add(entry);
  session.forecast(OPTIONS);
  return session;
});
report('a live session', (liveBytes() - before) / sessions.length / 1000, 'kB', { atMost: 25 });

report('a decision, p99', percentile(await decisionsOfMany(library, 1000, visit), 0.99), 'ms', { atMost: 2 });

const longSession = episodes(150, visit).flatMap(({ history }) => history);
report(
  'a decision after 500 steps, p99',
  percentile((await decisionsOf(library, longSession)).slice(500), 0.99),
  'ms',
  { atMost: 10 },
);

const rows = Array.from({ length: 16_000 }, (_, i) => ({
  loan: `L${i}`,
  title: `Collected letters, volume ${i}`,
  renewals: i % 3,
}));
const LARGE_RESULTS = {
  'an object': { id: 'M1', loans: rows },
  JSON: JSON.stringify({ id: 'M1', loans: rows }),
  YAML: rows
    .map(({ loan, title, renewals }) => `- loan: ${loan}\n  title: ${title}\n  renewals: ${renewals}`)
    .join('\n'),
  prose: rows.map(({ loan, title }) => `The loan ${loan} is of "${title}", due soon.`).join(' '),
};
for (const [form, result] of Object.entries(LARGE_RESULTS)) {
  const samples = await decisionsOfMany(library, 40, () => [step('find_member', { card: 'C-1' }, result)]);
  report(`a decision after 1 MB of ${form}, p90`, percentile(samples, 0.9), 'ms', { atMost: 10 });
}

/** Each tool's result feeds the next tool, and every tool is in use. */
async function stepCostWith(count: number): Promise<number> {
  const tools = Array.from({ length: count }, (_, i) => read(`tool_${i}`, [`key_${i}`], `Reads subject${i}`));
  const chain = (n: number) =>
    [0, 1, 2, 3, 4].map((at) => {
      const [i, next] = [(n * 7 + at) % count, (n * 7 + at + 1) % count];
      return step(`tool_${i}`, { [`key_${i}`]: `K${n}-${at}` }, { [`key_${next}`]: `K${n}-${at + 1}` });
    });
  return percentile(await decisionsOfMany(await taught(tools, episodes(600, chain)), 600, chain), 0.5);
}
const [few, many] = [await stepCostWith(20), await stepCostWith(500)];
report('a decision with 20 tools, median', few, 'ms');
report('with 500 tools', many / few, 'times that', { atMost: 1.5 });

const online = await taught(LIBRARY);
const lessonsMs = await timeEach(SESSIONS, (n) => teach(online, episodes(1, visit, n)));
report('learning one session at a time, mean', lessonsMs.reduce((a, b) => a + b) / SESSIONS, 'ms', { atMost: 10 });
report(`the saved model after ${SESSIONS} sessions`, JSON.stringify(online.save()).length / 1e6, 'MB', { atMost: 10 });
