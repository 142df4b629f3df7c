import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as engine from '@forerun/engine';
import { expect, test } from 'vitest';
import { GUARDS, remove, SOURCE } from './guards';
import { simulate } from './scenario';
import { twins } from './twins';

const SEEDS = 3000;

test('every promise holds on every seed', { timeout: 600_000 }, async () => {
  const seen = new Set<string>();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { broken, events } = await simulate(engine, seed);
    expect(broken, `npm run simulate -- --from ${seed} --seeds 1 --events`).toEqual([]);
    for (const { kind, how, reason } of events) if (kind) seen.add(`${kind} ${how ?? reason}`);
  }
  // A simulation that never got as far as these would prove little.
  const endings = ['ready', 'joined', ...engine.DISCARD_REASONS].map((ending) => `tool ${ending}`);
  expect([...seen]).toEqual(expect.arrayContaining([...endings, 'model ready', 'model joined', 'model failed']));
});

test('a seed replays exactly', async () => {
  const story = async () => (await simulate(engine, 7)).events.map(({ type, at, tool }) => [type, at, tool]);
  expect(await story()).toEqual(await story());
});

test('the transcript is the same with run-ahead on and off', { timeout: 600_000 }, async () => {
  const took = { on: 0, off: 0 };
  for (let seed = 1; seed <= 500; seed++) {
    const { on, off } = await twins(engine, seed);
    expect(on.transcript, `seed ${seed}`).toEqual(off.transcript);
    took.on += on.tookMs;
    took.off += off.tookMs;
  }
  expect(took.on).toBeLessThan(took.off);
});

test.each(GUARDS)('the guard can still be removed to test the simulation: $guard', ({ edits }) => {
  for (const [file, from, to] of edits) {
    const source = readFileSync(join(SOURCE, file), 'utf8');
    expect(remove(source, from, to)).not.toBe(source);
  }
});
