// Many live sessions, and many calls, with online learning on and someone listening.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createEngine, VirtualClock } from '@forerun/engine';
import { report } from './report';
import { FOLLOW_SHELVES, shelfOf, shelfTool } from './support/warehouse';

const MB = 2 ** 20;

async function settledMemory() {
  await nextTurn();
  globalThis.gc?.();
  return process.memoryUsage();
}

/** About 1 kB of JSON, different for every call. */
let answers = 0;
const stockedShelf = ({ id }: { id: string }) =>
  JSON.stringify({
    ...shelfOf(id),
    bins: Array.from({ length: 10 }, (_, bin) => ({
      code: `BIN-${++answers}`,
      part: `PT-${answers * 7}`,
      label: `Steel bracket, size ${bin}`,
      count: bin,
      state: 'stocked',
    })),
  });

function start(handler: (args: { id: string }) => unknown) {
  const clock = new VirtualClock();
  const engine = createEngine({
    clock,
    tools: [shelfTool(handler)],
    policy: { ...FOLLOW_SHELVES, learnOnline: true, sessionIdleMs: 86_400_000 },
  });
  engine.subscribe(() => undefined);
  async function visit(calls: number) {
    const session = engine.session();
    session.observe({ role: 'user', content: 'Please count the shelves from s1 on, and tell me what is short.' });
    for (let shelf = 1; shelf <= calls; shelf++) {
      await session.call('shelf', { id: `s${shelf}` });
      await clock.sleep(100);
    }
    return session;
  }
  return { clock, engine, visit };
}

async function liveSessions(count: number) {
  const { clock, engine, visit } = start(stockedShelf);
  for (let run = 0; run < 50; run++) await (await clock.run(visit(6))).end();
  for (let opened = 0; opened < count; opened += 100)
    await clock.run(Promise.all(Array.from({ length: 100 }, () => visit(6))));
  const { rss, heapUsed } = await settledMemory();
  report(`${count} live sessions of six 1 kB results, heap`, heapUsed / MB, 'MB');
  report(`${count} live sessions, the whole process`, rss / MB, 'MB', { atMost: 500 });
  engine.setPolicy({ learnOnline: false });
  await engine.close();
}

async function heapOver(calls: number) {
  const { clock, engine, visit } = start(({ id }) => shelfOf(id));
  const heaps: number[] = [];
  for (let tenth = 0; tenth < 10; tenth++) {
    for (let made = 0; made < calls / 10; made += 20 * 10) {
      const sessions = await clock.run(Promise.all(Array.from({ length: 20 }, () => visit(10))));
      for (const session of sessions) await session.end();
    }
    await engine.flush();
    heaps.push((await settledMemory()).heapUsed / MB);
  }
  report(`heap after ${calls / 5} calls`, heaps[1] ?? NaN, 'MB');
  report(`heap growth from there to ${calls} calls`, (heaps[9] ?? NaN) - (heaps[1] ?? NaN), 'MB', { atMost: 2 });
}

await liveSessions(10_000);
await heapOver(Number(process.env.BENCH_CALLS ?? 1_000_000));
