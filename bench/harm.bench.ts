// What speculation costs real calls when it goes badly, in real time against a loopback server.
import { setTimeout as sleep } from 'node:timers/promises';
import { createEngine } from '@forerun/engine';
import { percentile, report } from './report';
import { FOLLOW_SHELVES, shelfTool, startWarehouse } from './support/warehouse';

type Warehouse = Awaited<ReturnType<typeof startWarehouse>>;
const engineFor = (warehouse: Warehouse) =>
  createEngine({
    tools: [shelfTool((args: { id: string }, context) => warehouse.ask(args, context))],
    policy: FOLLOW_SHELVES,
  });

async function everyGuessWrong(latencyMs: number, thinkMs: number, rounds: number) {
  const warehouse = await startWarehouse({ latencyMs });
  const engine = engineFor(warehouse);
  let launches = 0;
  engine.subscribe((event) => (launches += Number(event.type === 'speculation.launched')));
  const took = { direct: [] as number[], engine: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    // The two alternate, so that they meet the same noise.
    for (const route of ['direct', 'engine'] as const) {
      const session = route === 'engine' ? engine.session() : undefined;
      for (let step = 0; step < 5; step++) {
        const args = { id: `s${10 * step}` };
        const began = performance.now();
        await (session ? session.call('shelf', args) : warehouse.ask(args));
        if (step > 0) took[route].push(performance.now() - began);
        await sleep(thinkMs);
      }
      await session?.end();
    }
  }
  warehouse.stop();
  const [direct, through] = [percentile(took.direct, 0.5), percentile(took.engine, 0.5)];
  const what = `${launches} wrong guesses at a ${latencyMs} ms tool`;
  report(`${what}, added to a real call at p50`, through - direct, 'ms');
  report(`${what}, real calls slower by`, 100 * (through / direct - 1), '%', { atMost: 1 });
}

/** Sessions arrive on a fixed schedule that fills `load` of the limit. Three guesses in ten are wrong. */
async function failedShare(speculate: boolean, load: number) {
  const [perSecond, steps, seconds] = [60, 5, 40];
  const warehouse = await startWarehouse({ latencyMs: 100, perSecond });
  const engine = engineFor(warehouse);
  const count = { calls: 0, failed: 0 };
  async function visit(index: number) {
    await sleep((1000 * index * steps) / (load * perSecond));
    const session = engine.session({ speculate });
    for (let step = 0, shelf = 0; step < steps; step++) {
      shelf += (index * 7 + step * 3) % 10 < 3 ? 5 : 1;
      count.calls++;
      await session.call('shelf', { id: `s${shelf}` }).catch(() => count.failed++);
      await sleep(200 + ((index * 31 + step * 17) % 200));
    }
    await session.end();
  }
  await Promise.all(Array.from({ length: (seconds * load * perSecond) / steps }, (_, index) => visit(index)));
  warehouse.stop();
  return (100 * count.failed) / count.calls;
}

await everyGuessWrong(100, 30, 15);
const loads = [0.9, 0.95];
const shares = await Promise.all(loads.map((load) => Promise.all([failedShare(false, load), failedShare(true, load)])));
for (const [index, [serial, speculative]] of shares.entries()) {
  const what = `a rate-limited server ${100 * (loads[index] ?? 0)}% full`;
  report(`${what}, real calls failed when serial`, serial, '%');
  report(`${what}, more failed with speculation`, speculative - serial, 'points', { atMost: 1 });
}
