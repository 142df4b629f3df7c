import { AsyncLocalStorage } from 'node:async_hooks';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import type { Driver } from './drivers/driver';
import { createWorld, question, READS, usualReply, withoutIds } from './world';

const ANSWER = 'Your parcel is near.';
const speculate = READS;
const once = (reply) => (request) => (request.messages.at(-1).role === 'user' ? reply : { text: 'Done.' });

/** What every adapter must do, on its real framework, over HTTP. */
export function describeContract(driver: Driver) {
  describe.each([
    ['whole', false],
    ['streamed', true],
  ])(`${driver.name}, with %s replies`, (_, stream) => {
    test('serves predicted reads, and the model is sent what it would be without Forerun', async () => {
      const [bare, world] = [await createWorld(), await createWorld()];
      await driver.connect()({ ...bare.request, stream });
      expect(await driver.connect(world.engine, { speculate })({ ...world.request, stream })).toBe(ANSWER);
      expect(world.ran()).toEqual(['early get_order', 'early track_parcel']);
      expect(await world.tally()).toMatchObject({ sessions: 1, reads: 2, commits: 2, discards: 0, modelCalls: 3 });
      const sent = ({ requests }) => requests.map(({ signal, ...body }) => ({ ...body, messages: withoutIds(body) }));
      expect(sent(world)).toEqual(sent(bare));
      await vi.waitFor(() => expect(world.seen('session.ended')).toHaveLength(1));
    });

    test('runs nothing early that was not named', async () => {
      const world = await createWorld();
      await driver.connect(world.engine, { speculate: ['track_parcel'] })({ ...world.request, stream });
      expect(world.ran()).toEqual(['real get_order', 'early track_parcel']);
    });

    test('never serves a failed speculation', async () => {
      const world = await createWorld();
      const flaky = world.tool('track_parcel', world.parcel, () => {
        if (world.runs.at(-1).early) throw new Error('The replica is down.');
        return { status: 'near' };
      });
      const tools = [world.getOrder, flaky];
      expect(await driver.connect(world.engine, { speculate })({ ...world.request, tools, stream })).toBe(ANSWER);
      expect(world.ran().at(-1)).toBe('real track_parcel');
      await world.tally();
      expect(world.seen('speculation.discarded')[0]).toMatchObject({ tool: 'track_parcel', reason: 'failed' });
    });

    test("tells the model of a real call's error as the framework would", async () => {
      const answers = [];
      for (const engineOf of [() => undefined, (world) => world.engine]) {
        const world = await createWorld();
        const tools = [world.tool('get_order', world.order, () => Promise.reject(new Error('No such order.')))];
        answers.push(await driver.connect(engineOf(world), { speculate })({ ...world.request, tools, stream }));
      }
      expect(answers[0]).toContain('lost');
      expect(answers[1]).toBe(answers[0]);
    });

    test('matches a call whose schema fills in and transforms arguments, and transforms them once', async () => {
      const world = await createWorld();
      const parcel_id = z.string().overwrite((id) => `EU/${id}`);
      const schema = z.object(driver.strict ? { parcel_id } : { parcel_id, detail: z.string().default('short') });
      const tools = [world.getOrder, world.tool('track_parcel', schema, () => ({ status: 'near' }))];
      await driver.connect(world.engine, { speculate })({ ...world.request, tools, stream });
      expect(world.runs.slice(1)).toMatchObject([{ early: true, args: schema.parse({ parcel_id: 'P-63007' }) }]);
    });

    test('never runs early a tool that needs approval', async () => {
      const world = await createWorld();
      const tools = [{ ...world.getOrder, needsApproval: true }];
      await driver.connect(world.engine, { speculate })({ ...world.request, tools, stream });
      expect(world.requests).toHaveLength(1);
      expect(world.ran()).toEqual([]);
    });

    test('does not serve a tool that reads the state of its call, even if it catches the error', async () => {
      const world = await createWorld();
      const curious = world.tool('track_parcel', world.parcel, (_args, { callState }) => {
        try {
          return { status: callState() ? 'near' : 'unknown' };
        } catch {
          return { status: 'unknown' };
        }
      });
      const tools = [world.getOrder, curious];
      expect(await driver.connect(world.engine, { speculate })({ ...world.request, tools, stream })).toBe(ANSWER);
    });

    test("runs each speculation with its own session's tools, context and async-local state", async () => {
      const world = await createWorld();
      const ask = driver.connect(world.engine, { speculate });
      const caller = new AsyncLocalStorage<string>();
      const askAs = (user: string) => {
        const track = world.tool('track_parcel', world.parcel, (_args, { context }) => ({
          status: [user, context.user, caller.getStore()].join(),
        }));
        const request = { ...world.request, tools: [world.getOrder, track], stream };
        return caller.run(user, () => ask({ ...request, context: { user }, session: { id: 'chat', principal: user } }));
      };
      const users = ['ann', 'bo', 'cy'];
      expect(await Promise.all(users.map(askAs))).toEqual(users.map((u) => `Your parcel is ${u},${u},${u}.`));
      expect(await world.tally()).toMatchObject({ sessions: 3, commits: 6 });
    });

    test("hears each of the user's messages once, over several requests", async () => {
      const world = await createWorld();
      const ask = driver.connect(world.engine, { speculate });
      const request = { ...world.request, stream, session: { id: 'chat' } };
      await ask({ ...request, context: { token: 'old' } });
      const messages = [...question(), { role: 'assistant' as const, content: ANSWER }, ...question('A-9002')];
      await ask({ ...request, messages, context: { token: 'new' } });
      expect(await world.tally()).toMatchObject({ sessions: 1, reads: 4 });
      expect(world.seen('message').map(({ text }) => text)).toEqual([
        ...messages.map(({ content }) => content),
        ANSWER,
      ]);
      expect(world.runs.at(-1)).toMatchObject({ early: true, context: { token: 'new' } });
    });

    test('reads again after a write', async () => {
      const script = (request) =>
        request.messages.length === 3
          ? { calls: [['cancel_order', { order_id: 'A-9001' }]] }
          : request.messages.length === 5
            ? { calls: [['track_parcel', { parcel_id: 'P-63007' }]] }
            : usualReply(request);
      const world = await createWorld({ script });
      const status = () => (world.ran().includes('real cancel_order') ? 'recalled' : 'near');
      const tools = [
        world.getOrder,
        world.cancelOrder,
        world.tool('track_parcel', world.parcel, () => ({ status: status() })),
      ];
      const answer = await driver.connect(world.engine, { speculate })({ ...world.request, tools, stream });
      expect(world.ran().slice(0, 3)).toEqual(['early get_order', 'early track_parcel', 'real cancel_order']);
      expect(answer).toBe('Your parcel is recalled.');
    });

    test('aborts a joined speculation with its caller', async () => {
      const world = await createWorld();
      const stop = new AbortController();
      const hanging = world.tool(
        'get_order',
        world.order,
        (_args, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject)),
      );
      const asked = driver.connect(world.engine, { speculate })({
        ...world.request,
        tools: [hanging],
        stream,
        signal: stop.signal,
      });
      await vi.waitFor(() => expect(world.seen('call.started')).toHaveLength(1), 2500);
      stop.abort();
      await asked.catch(() => {});
      await vi.waitFor(() =>
        expect(world.runs.map(({ early, signal }) => [early, signal.aborted])).toEqual([[true, true]]),
      );
    });

    test("goes on when the engine's tools are replaced under it", async () => {
      const world = await createWorld({ script: (request) => (world.engine.setTools([]), usualReply(request)) });
      expect(await driver.connect(world.engine, { speculate })({ ...world.request, stream })).toBe(ANSWER);
    });

    test("passes on the provider's refusal", async () => {
      const world = await createWorld({ script: () => ({ status: 400 }) });
      await expect(driver.connect(world.engine, { speculate })({ ...world.request, stream })).rejects.toThrow(
        /script refused/,
      );
    });
  });

  describe(`${driver.name}, as a reply streams`, () => {
    const read = ['track_parcel', { parcel_id: '包裹 {P-1}' }];
    const write = ['cancel_order', { order_id: 'A-1' }];

    test('starts a read once its arguments are whole, and counts it apart', async () => {
      const holdOpen = () => vi.waitUntil(() => world.runs.length, 10_000);
      const world = await createWorld({ knowing: false, script: once({ calls: [read], holdOpen }) });
      await driver.connect(world.engine, { speculate })({ ...world.request, stream: true });
      expect(world.runs).toMatchObject([{ early: true, args: read[1] }]);
      expect(await world.tally()).toMatchObject({ streamLaunches: 1, streamCommits: 1, launches: 0, commits: 0 });
    });

    test('does not start a read that comes after a write', async () => {
      const world = await createWorld({ knowing: false, script: once({ calls: [write, read] }) });
      await driver.connect(world.engine, { speculate })({ ...world.request, stream: true });
      expect(world.ran().toSorted()).toEqual(['real cancel_order', 'real track_parcel']);
    });
  });
}
