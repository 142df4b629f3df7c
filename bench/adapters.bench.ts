// What an adapter adds to a read that no guess served, in each framework's own loop. Bare and routed runs alternate.
import { randomUUID } from 'node:crypto';
import { createEngine } from '@forerun/engine';
import { z } from 'zod';
import { startModelServer } from '../examples/support/model-server';
import { DRIVERS } from '../tests/adapters/drivers';
import { percentile, report } from './report';

const SIZES = [
  { label: '1 kB', rows: 14, runs: 80, calls: 5, target: { atMost: 0.2 } },
  { label: '1 MB', rows: 14_000, runs: 16, calls: 1, target: {} },
];

for (const { label, rows, runs, calls, target } of SIZES) {
  const server = await startModelServer(({ messages }) =>
    messages.length > calls * 2 ? { text: 'Done.' } : { calls: [['look_up', { key: randomUUID() }]] },
  );
  const result = Array.from({ length: rows }, (_, row) => ({ id: `R-${row}`, note: 'n'.repeat(40), total: row }));
  const tools = [{ name: 'look_up', schema: z.object({ key: z.string() }), run: () => result }];
  const messages = [{ role: 'user' as const, content: 'Look these up.' }];

  for (const driver of DRIVERS) {
    const engine = createEngine({});
    engine.subscribe(() => {});
    const sides = [driver.connect(), driver.connect(engine, { speculate: ['look_up'] })].map((ask) => ({
      ask,
      callMs: [] as number[],
      turnMs: [] as number[],
    }));
    for (let run = -runs / 4; run < runs; run++) {
      for (const { ask, callMs, turnMs } of sides) {
        const marks: number[] = [];
        const began = performance.now();
        await ask({ url: server.url, tools, messages, onTool: () => void marks.push(performance.now()) });
        if (run >= 0) turnMs.push((performance.now() - began) / (calls + 1));
        while (run >= 0 && marks.length) callMs.push(Number(marks.pop()) - Number(marks.pop()));
        await engine.flush();
      }
    }
    for (const [what, key] of [
      ['a miss', 'callMs'],
      ['a whole turn', 'turnMs'],
    ] as const) {
      const [bare = NaN, routed = NaN] = sides.map((side) => percentile(side[key], 0.5));
      const beside = `${driver.name}, ${label}, ${what} (${bare.toFixed(2)} ms bare)`;
      report(beside, routed - bare, 'ms more at p50', key === 'callMs' ? target : {});
    }
    await engine.close();
  }
  server.close();
}
