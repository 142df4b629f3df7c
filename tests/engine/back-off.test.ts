import { expect, test } from 'vitest';
import { harness, rule } from './harness';

const policy = rule('ticket', 'parcel', 0.9);

/** One short session: a ticket, some thinking, and then the parcel that `id` names. */
function visits(world) {
  let count = 0;
  return async ({ right = true, thinkMs = 2000 } = {}) => {
    const session = world.engine.session();
    await world.call('ticket', `${++count}`, session);
    await world.wait(thinkMs);
    await world.call('parcel', right ? `P-${count}` : 'other', session).catch(() => undefined);
    await session.end();
  };
}

const states = (world) => world.ofType('breaker.changed').map((event) => event.state);

test('overload makes speculation cautious, then stops it, and probes bring it back', async () => {
  let busy = true;
  const handler = (args, context, usual) => (busy ? Promise.reject({ status: 429 }) : usual(args, context));
  const world = harness({ policy, tools: { parcel: { handler } } });
  const visit = visits(world);
  await visit();
  expect(states(world)).toEqual(['cautious', 'open']);
  await visit();
  expect(world.guesses()).toHaveLength(1);
  expect(world.skips()).toContain('backing-off');

  busy = false;
  await world.wait(120_000);
  for (let round = 0; round < 3; round++) await visit();
  expect(states(world).slice(2)).toEqual(['probing', 'closed']);
  expect(world.figures().commits).toBe(3);
});

test("one tool's Retry-After holds back the others of its upstream, for that long", async () => {
  const refuse = () => Promise.reject({ status: 503, retryAfterMs: 60_000 });
  const world = harness({
    policy,
    tools: { sender: { upstream: 'post', handler: refuse }, parcel: { upstream: 'post' } },
  });
  const visit = visits(world);
  await world.call('sender', 'x').catch(() => undefined);
  await world.wait(50_000);
  await visit();
  expect(world.guesses()).toEqual([]);
  await world.wait(10_000);
  await visit();
  expect(world.guesses()).toHaveLength(1);
});

test("latency is judged against the tool's own baseline", async () => {
  let latencyMs = 2500;
  const world = harness({ policy, tools: { parcel: { handler: () => world.clock.sleep(latencyMs) } } });
  const visit = visits(world);
  for (let round = 0; round < 10; round++) await visit();
  expect(states(world)).toEqual([]);
  latencyMs = 9000;
  for (let round = 0; round < 6; round++) await visit();
  expect(states(world).slice(0, 2)).toEqual(['cautious', 'open']);
});

test('a guess at something that does not exist trips nothing', async () => {
  const world = harness({ policy, tools: { parcel: { handler: () => Promise.reject({ status: 404 }) } } });
  const visit = visits(world);
  for (let round = 0; round < 10; round++) await visit();
  expect(world.guesses()).toHaveLength(10);
});

test('a server that handles one call at a time is noticed, and real calls stop waiting behind guesses', async () => {
  let freeAt = 0;
  const queued = (_, { signal }) => {
    freeAt = Math.max(freeAt, world.clock.now()) + 1000;
    return world.clock.sleep(freeAt - world.clock.now(), signal);
  };
  const world = harness({ policy, tools: { parcel: { handler: queued } } });
  const visit = visits(world);
  await visit();
  for (let round = 0; round < 8; round++) await visit({ right: false, thinkMs: 200 });
  const waits = world
    .ofType('call.ended')
    .filter((event) => event.tool === 'parcel')
    .map((event) => event.durationMs);
  expect(waits.slice(1)).toEqual([1800, 1800, 1800, 1000, 1000, 1000, 1000, 1000]);
  expect(world.engine.health().find(({ tool }) => tool === 'parcel').inFlightLimit).toBe(1);
});

test('wasted money is budgeted by the hour, and a commit costs none of it', async () => {
  const tools = { parcel: { allowSpeculative: true, costPerCall: 0.1, maxWastedCostPerHour: 0.3 } };
  const world = harness({ policy: { ...policy, tools } });
  const visit = visits(world);
  for (let round = 0; round < 5; round++) await visit();
  for (let round = 0; round < 5; round++) await visit({ right: false });
  expect(world.figures()).toMatchObject({ commits: 5, discards: 3 });
  await world.wait(62 * 60_000);
  await visit();
  expect(world.figures().commits).toBe(6);
});

test("other instances' waste counts against the budget", async () => {
  const world = harness({ policy: { ...policy, maxWastedCallsPerHour: 5 } });
  world.engine.setWasteElsewhere([{ tool: 'depot', calls: 5, cost: 0, tokens: 0 }]);
  await visits(world)();
  expect(world.skips()).toEqual(['over-budget']);
});

test.each([
  ['stops a tool whose answers move', true, 3],
  ['leaves a steady tool alone', false, 6],
])('the audit %s', async (_, moves, commits) => {
  const handler = () => ({ progress: moves ? world.clock.now() : 0 });
  const world = harness({ policy: { ...policy, auditShare: 1 }, tools: { parcel: { handler } } });
  const visit = visits(world);
  for (let round = 0; round < 6; round++) await visit();
  expect(world.figures()).toMatchObject({ commits, audits: commits, auditsDiffered: moves ? commits : 0 });
});

test('a stop by an operator is not a tripped breaker', async () => {
  const world = harness({ policy: { ...policy, stopped: true } });
  await visits(world)();
  expect(world.skips()).toEqual(['not-allowed']);
  expect(world.engine.health().map(({ state }) => state)).not.toContain('open');
});
