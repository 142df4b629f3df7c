import { createEngine, REDACTED, tallyOf } from '@forerun/engine';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startModelServer } from '../../examples/support/model-server';
import { startTestServer, trpcClient } from '../../tests/support';
import { createAgent } from './agent/agent';
import { createBatch } from './batch';
import { JOBS } from './jobs';
import { createRaces } from './races';
import { endpointOf } from './settings';
import { openRecords } from './systems/records';
import { startServices } from './systems/services';
import { LANES } from './types';

describe('a first-time visitor', () => {
  let server, visitor;
  beforeAll(async () => {
    server = await startTestServer();
    visitor = trpcClient(server.url);
    await server.services.demo.trained;
  });
  afterAll(() => server.close());

  /** The subscription, as a browser's EventSource reads it. */
  async function follow(raceId: string, headers = {}) {
    const response = await fetch(`${server.url}/api/trpc/demo.events?input=${JSON.stringify({ raceId })}`, { headers });
    const frames = [...(await response.text()).matchAll(/^data: (.*)\nid: (\d+)$/gm)];
    return frames.map(([, data, id]) => ({ id, ...JSON.parse(data) }));
  }
  const eventsOf = (updates, lane) => updates.filter((u) => u.type === 'event' && u.lane === lane).map((u) => u.event);

  test('sees a hit on the first call, a discard, turns run ahead, and one answer in every lane', async () => {
    const { jobs } = await visitor.demo.jobs.query();
    const race = await visitor.demo.start.mutate({ job: jobs[0].id, seed: jobs[0].showcaseSeed, speed: 4 });
    const updates = await follow(race.id);
    const [serial, speculative, ahead] = LANES.map((lane) => tallyOf(eventsOf(updates, lane)));
    expect(serial).toMatchObject({ launches: 0, streamLaunches: 0, calls: ahead.calls });
    expect(eventsOf(updates, 'speculative').find(({ type }) => type === 'speculation.committed')).toMatchObject({
      tool: 'get_work_order',
      trigger: 'prediction',
    });
    expect(speculative.modelLaunches).toBe(0);
    for (const count of [speculative.discards, ahead.modelCommits, ahead.modelDiscards])
      expect(count).toBeGreaterThan(0);
    const answers = updates.filter(({ type }) => type === 'lane.ended').map(({ answer }) => answer);
    expect(answers).toEqual(Array(3).fill(answers[0]));
    expect(answers[0]).toMatch(/I have placed PO-/);
    expect(updates.at(-1).type).toBe('race.ended');

    expect(await follow(race.id, { 'last-event-id': '9' })).toEqual(updates.slice(10));
    expect(await visitor.demo.race.query({ raceId: race.id })).toEqual(race);
  });

  test('never sees the paid tool run early', async () => {
    const race = await visitor.demo.start.mutate({ job: 'credit', seed: JOBS.credit.showcaseSeed, speed: 8 });
    const paid = eventsOf(await follow(race.id), 'run-ahead').filter(({ tool }) => tool === 'buy_bureau_opinion');
    expect(paid.map(({ type }) => type)).toContain('call.ended');
    expect(paid.map(({ type }) => type)).not.toContain('speculation.launched');
  });

  test('gets the same answers from overloaded services, while speculation backs off', async () => {
    await visitor.demo.setConditions.mutate({ mode: 'overloaded' });
    expect((await visitor.demo.status.query()).conditions.mode).toBe('overloaded');
    const race = await visitor.demo.start.mutate({ job: 'audit', seed: JOBS.audit.showcaseSeed, speed: 8 });
    const updates = await follow(race.id);
    await visitor.demo.setConditions.mutate({ mode: 'normal' });
    for (const { answer } of updates.filter(({ type }) => type === 'lane.ended'))
      expect(answer).toMatch(/corrected invoice/);
    expect(eventsOf(updates, 'speculative').map(({ reason }) => reason)).toContain('backing-off');
  });

  test('is refused a bad speed, a forgotten race, a ninth race and a second batch', async () => {
    await expect(visitor.demo.start.mutate({ job: 'audit', speed: 100 })).rejects.toThrow(/speed/);
    await expect(visitor.demo.race.query({ raceId: 'gone' })).rejects.toThrow(/no longer kept/);
    const starts = await Promise.allSettled(
      Array.from({ length: 9 }, () => visitor.demo.start.mutate({ job: 'shortage' })),
    );
    expect(starts.flatMap((start) => start.reason?.data.code ?? [])).toEqual(['TOO_MANY_REQUESTS']);
    expect(await visitor.demo.startBatch.mutate()).toMatchObject({ total: 200, running: true });
    await expect(visitor.demo.startBatch.mutate()).rejects.toThrow(/running already/);
  });
});

async function bareDemo() {
  const [engine, records] = [createEngine({}), openRecords()];
  const services = await startServices(records);
  onTestFinished(() => services.stop().then(records.close));
  return { engine, agent: await createAgent(engine, services), signal: new AbortController().signal };
}

test('a batch reports its progress, and ends every session that it opens', async () => {
  const { engine, agent, signal } = await bareDemo();
  const ended = vi.fn();
  engine.subscribe((event) => event.type === 'session.ended' && ended());
  const batch = createBatch(agent, signal, { runs: 10, startEveryMs: 0, speed: 100 });
  expect(batch.start()).toEqual({ total: 10, done: 0, failed: 0, running: true });
  await batch.settled();
  expect(batch.progress()).toEqual({ total: 10, done: 10, failed: 0, running: false });
  expect(ended).toHaveBeenCalledTimes(10);
});

test.each([
  ['its answer', { text: 'All in order.' }, { answer: 'All in order.' }],
  ['its refusal, without the key', { status: 401 }, { error: `The ${REDACTED} refused.` }],
])('an endpoint takes the place of the simulated model, and each lane gets %s', async (_, reply, outcome) => {
  const { engine, agent, signal } = await bareDemo();
  const model = await startModelServer(({ messages }) =>
    messages.at(-1).role === 'user' ? { calls: [['get_contract', { contract_id: 'HT-2027-1200' }]] } : reply,
  );
  onTestFinished(model.close);
  const races = createRaces(
    engine,
    agent,
    endpointOf({ FORERUN_DEMO_MODEL_URL: model.url, FORERUN_DEMO_MODEL: 'm', FORERUN_DEMO_MODEL_KEY: 'script' }),
    signal,
  );
  const ends = [];
  for await (const [, update] of races.follow(races.start({ job: 'audit', speed: 8 }).id)) {
    if (update.type === 'lane.ended') ends.push(update);
  }
  expect(ends).toMatchObject([outcome, outcome, outcome]);
});

test('an endpoint with no model named is refused', () => {
  expect(() => endpointOf({ FORERUN_DEMO_MODEL_URL: 'http://127.0.0.1:1/v1' })).toThrow(/together/);
});
