// What one instance carries through the HTTP gateway, and what a second one on PostgreSQL costs.
import { setTimeout as sleep } from 'node:timers/promises';
import { openShopSite, type Instance } from '../tests/operating/shop-site';
import { BUILT_CLI } from '../tests/support/process';
import { NAMES, withDatabase } from './operating/setup';
import { percentile, report, timeEach } from './report';

const projectId = 'default';
const SERVE = [...BUILT_CLI, 'serve', '--no-screens'];
const AGENTS = 32;

/** Agents that never think, against an upstream that answers at once. */
async function callsPerSecond(instance: Instance, seconds: number) {
  const began = performance.now();
  let visits = 0;
  async function agent() {
    while (performance.now() - began < seconds * 1000) {
      const session = await instance.begin(`user_${visits++}`);
      await session.order();
      await session.end();
    }
  }
  await Promise.all(Array.from({ length: AGENTS }, agent));
  return (visits * 2000) / (performance.now() - began);
}

async function reportWaits(name: string, instance: Instance) {
  const commits: number[] = [];
  for (let visit = 0; visit < 100; visit++) {
    const session = await instance.begin(`thinker_${visit}`);
    await sleep(20);
    const began = performance.now();
    if ((await session.order()).early) commits.push(performance.now() - began);
    await session.end();
  }
  report(`${name}: calls served early`, commits.length, 'of 100', { atLeast: 90 });
  report(`${name}: a call served early, median`, percentile(commits, 0.5), 'ms');
  const writes = await timeEach(100, () => instance.call('writer', 'cancel_order', { order_id: 'any' }));
  report(`${name}: a write, median`, percentile(writes, 0.5), 'ms');
}

async function reportSpread(here: Instance, there: Instance) {
  const switches = await timeEach(20, async (round) => {
    const stopped = round % 2 === 0;
    await here.trpc.policy.setStopped.mutate({ projectId, stopped });
    while ((await there.trpc.policy.stopped.query({ projectId })).some((project) => project.stopped) !== stopped)
      await sleep(5);
  });
  report('the stop switch reaches the other instance, worst of 20', Math.max(...switches), 'ms', { atMost: 1000 });

  const events = await timeEach(20, async (round) => {
    const { id } = await here.begin(`watched_${round}`);
    const input = encodeURIComponent(JSON.stringify({ projectId, sessionId: id }));
    const { body } = await fetch(`${there.url}/api/trpc/sessions.live?input=${input}`, { headers: there.adminHeaders });
    for await (const text of body!.pipeThrough(new TextDecoderStream())) if (text.includes('call.ended')) return;
    throw new Error('The stream ended without the call.');
  });
  report("a call shows on the other's live timeline, worst of 20", Math.max(...events), 'ms', { atMost: 1000 });
}

for (const dialect of ['sqlite', 'postgresql'] as const) {
  await withDatabase(dialect, async (database) => {
    const site = await openShopSite(database, SERVE);
    try {
      const here = await site.start();
      if (dialect === 'postgresql') await reportSpread(here, await site.start());
      await reportWaits(NAMES[dialect], here);
      // Last, since overload makes the engine back off.
      await callsPerSecond(here, 3);
      report(`${NAMES[dialect]}: ${AGENTS} agents that never think`, await callsPerSecond(here, 8), 'calls/s');
      report(`${NAMES[dialect]}: events dropped`, (await here.health()).droppedEvents, '', { atMost: 0 });
    } finally {
      await site.close();
    }
  });
}
