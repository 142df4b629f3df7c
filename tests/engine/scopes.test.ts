import { overlaps } from '@forerun/engine';
import { expect, test } from 'vitest';
import { harness, rule } from './harness';

/** What becomes of a ready guess for parcel P-1 when another session makes this write. */
async function afterWrite(settings: object, args: object, sessionOptions = {}) {
  const world = harness({ policy: { ...rule('ticket', 'parcel', 0.9), tools: settings } });
  await world.call('ticket', '1');
  await world.wait(1200);
  await world.clock.run(world.engine.session({ id: 'other', ...sessionOptions }).call('reroute', args));
  return world;
}

const byEntity = { parcel: { scopes: ['parcel:{id}'] }, reroute: { scopes: ['parcel:{id}'] } };

test.each([
  ['any write, by default', {}, { id: 'P-2' }, true],
  ['a write to another system', { parcel: { system: 'post' }, reroute: { system: 'fleet' } }, {}, false],
  ['a write that names no system', { parcel: { system: 'post' } }, {}, true],
  ['a write to another entity', byEntity, { id: 'P-2' }, false],
  ['a write to the same entity', byEntity, { id: 'P-1' }, true],
  ['the same entity, spelled otherwise', byEntity, { id: ' p-1' }, true],
  ['a list that holds the entity', byEntity, { id: ['P-2', 'P-1'] }, true],
  ['a template that cannot be filled', byEntity, { id: null }, true],
])('%s', async (_, settings, args, outdates) => {
  expect((await afterWrite(settings, args)).discards()).toEqual(outdates ? ['outdated-by-write'] : []);
});

test("another instance's write, entered under other templates, still stops a commit", async () => {
  const entered = [];
  const ledger = {
    begin: async (write) => void entered.push(write),
    end: async () => undefined,
    conflict: async (scope) => entered.find((write) => overlaps(write.scope, scope)),
  };
  const renamed = { parcel: { scopes: ['item:{id}'] }, reroute: { scopes: ['item:{id}'] } };
  const [reader, writer] = [byEntity, renamed].map((tools) => harness({ ledger, policy: { tools } }));
  await reader.call('ticket', '1');
  await writer.call('reroute', 'P-1');
  await reader.call('parcel', 'P-1');
  expect(reader.lastMiss()).toMatchObject({ cause: 'outdated-by-write' });
});

test('an outdated guess names the write, and is launched again after it', async () => {
  const { ofType, guesses } = await afterWrite({}, {});
  expect(ofType('speculation.discarded')[0].outdatedBy).toEqual({ tool: 'reroute', sessionId: 'other' });
  expect(guesses().map((run) => run.at)).toEqual([1000, 3200]);
});

test('the relaunch waits for the replica', async () => {
  const { guesses, wait } = await afterWrite({ parcel: { replicaLagMs: 700 } }, {});
  await wait(1000);
  expect(guesses().map((run) => run.at)).toEqual([1000, 3900]);
});

test("a hit lost to another session's write in flight names that write", async () => {
  const { engine, clock, call, wait, lastMiss } = harness({ tools: { reroute: { handler: () => clock.sleep(9000) } } });
  void engine.session({ id: 'other' }).call('reroute');
  await call('ticket', '1');
  await wait(2000);
  await call('parcel', 'P-1');
  expect(lastMiss()).toMatchObject({ cause: 'outdated-by-write', outdatedBy: { tool: 'reroute', sessionId: 'other' } });
});
