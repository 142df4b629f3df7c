// What a commit adds to a call: the time for which the agent waits on a result that is ready.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createEngine } from '../engine/src';
import { percentile, report, timeEach } from './report';

const CALLS = 3000;
const SETTLING_TURNS = 6;

let servedEarly = 0;
const read = (name: string) => ({
  name,
  description: '',
  readOnly: true,
  allowSpeculative: true,
  handler: (_: unknown, { speculative }: { speculative: boolean }) => Promise.resolve({ id: 'M1', speculative }),
});
const engine = createEngine({
  tools: [read('find_member'), read('list_fines')],
  policy: {
    learnOnline: false,
    transitions: [{ from: 'find_member', to: 'list_fines', probability: 0.9 }],
    projections: [{ tool: 'list_fines', argument: 'member', from: 'find_member', path: '$.id' }],
  },
});

const waitsMs: number[] = [];
for (let n = 0; n < CALLS; n++) {
  const session = engine.session({ id: `session-${n}` });
  await session.call('find_member', { card: `C-${n}` });
  for (let turn = 0; turn < SETTLING_TURNS; turn++) await nextTurn();
  const [waitMs] = await timeEach(1, async () => {
    const result = (await session.call('list_fines', { member: 'M1' })) as { speculative: boolean };
    servedEarly += +result.speculative;
  });
  waitsMs.push(waitMs!);
  await session.end();
}
report('calls served early', (100 * servedEarly) / CALLS, '%', { atLeast: 99 });
report('a commit, median', percentile(waitsMs, 0.5), 'ms', { atMost: 0.1 });
