// Events stored a second, and what storing them does to real calls in the same process.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createEngine, type Engine, type SessionEvent } from '@forerun/engine';
import { openRuntime, type Runtime } from '../server/runtime';
import { Recorder } from '../server/runtime/recorder';
import { readSettings } from '../server/settings';
import { createShop, SHOP_RULES } from '../tests/support/shop';
import { NAMES, withDatabase } from './operating/setup';
import { percentile, report } from './report';

const SECONDS = 10;
const OFFERED_PER_SECOND = 21_000;

/** The events of a real session of eight calls, half of them served early, with results of about 400 bytes. */
async function sampleSession() {
  const items = Array.from({ length: 6 }, (_, index) => ({
    sku: `SKU-10${index}`,
    name: 'Desk lamp, brass',
    price: 42.5,
  }));
  const tools = createShop().tools.map((tool) => ({
    ...tool,
    handler: (...call: Parameters<typeof tool.handler>) => ({ ...(tool.handler(...call) as object), items }),
  }));
  const engine = createEngine({ tools, policy: SHOP_RULES });
  const events: SessionEvent[] = [];
  engine.subscribe((event) => event.sessionId !== undefined && events.push(event));
  const session = engine.session();
  for (const user_id of ['ann_1', 'bob_2', 'cy_3', 'dee_4']) {
    session.observe({ role: 'user', content: `Where is the order of ${user_id}?` });
    await session.call('get_user', { user_id });
    await sleep(20);
    await session.call('get_order', { order_id: `order-of-${user_id}` });
  }
  await engine.close();
  return events;
}

/** The p99 of calls to a tool that waits 2 ms, so that a stalled event loop shows. */
async function p99OfCalls(engine: Engine) {
  const samples: number[] = [];
  for (const until = performance.now() + SECONDS * 1000; performance.now() < until;) {
    const session = engine.session({ learn: false });
    for (let call = 0; call < 10; call++) {
      const began = performance.now();
      await session.call('wait', { call });
      samples.push(performance.now() - began);
    }
    await session.end();
  }
  return percentile(samples, 0.99);
}

/** Feeds copies of `sample` through the queue that an engine's events take. Gives the rate at which they were stored. */
async function flood({ store, instanceId }: Runtime, sample: SessionEvent[]) {
  const recorder = new Recorder(
    (json, batchId) => store.appendJson('demo', json, { batchId, instanceId }),
    () => {},
  );
  const began = performance.now();
  for (let sent = 0, elapsed; (elapsed = performance.now() - began) < SECONDS * 1000; await sleep(1)) {
    for (; sent < (elapsed * OFFERED_PER_SECOND) / 1000; sent += sample.length) {
      const id = randomUUID();
      for (const event of sample) recorder.add({ ...event, at: Date.now(), sessionId: id, sessionKey: id });
    }
  }
  await recorder.close();
  const seconds = (performance.now() - began) / 1000;
  const { calls } = (await store.stats.overview('demo', { from: Date.now() - 3_600_000, to: Date.now() + 60_000 }))
    .current.figures;
  return ((calls / sample.filter(({ type }) => type === 'call.ended').length) * sample.length) / seconds;
}

const sample = await sampleSession();
for (const dialect of ['sqlite', 'postgresql'] as const) {
  await withDatabase(dialect, async (database) => {
    const runtime = await openRuntime(readSettings(database.env));
    const project = runtime.project('default');
    await project.setTools('bench', [{ name: 'wait', readOnly: true, handler: () => sleep(2) }]);
    const quiet = await p99OfCalls(project.engine);
    const [loaded, rate] = await Promise.all([p99OfCalls(project.engine), flood(runtime, sample)]);
    report(`${NAMES[dialect]}: stored`, rate, 'events/s', { atLeast: 20_000 });
    report(`${NAMES[dialect]}: rise in the p99 of real calls`, loaded - quiet, 'ms', { atMost: 5 });
    await runtime.close();
    await database.remove();
  });
}
