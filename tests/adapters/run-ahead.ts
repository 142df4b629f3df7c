import { describe, expect, test, vi } from 'vitest';
import type { Driver } from './drivers/driver';
import { createWorld, READS, usualReply, withoutIds } from './world';

const policy = { runAhead: 4 };
const speculate = READS;

/** The server's own ids start with `call_`, and those of a predicted history do not. */
const refusingEarlyCalls = (status: number) => (request) =>
  request.messages.some(({ tool_call_id: id }) => id && !id.startsWith('call_')) ? { status } : usualReply(request);

/** A model that is slow on its first turn: it answers only once `turns` requests have come in. */
export async function createSlowWorld(turns: number, script = usualReply as any, options = { policy }) {
  const world = await createWorld({
    ...options,
    async script(request, signal) {
      if (request.messages.at(-1).role === 'user') await vi.waitUntil(() => world.requests.length >= turns, 10_000);
      return script(request, signal);
    },
  });
  return world;
}

/** Run-ahead through a framework's model middleware, against an OpenAI-compatible server. */
export function describeRunAhead(driver: Driver) {
  describe.each([
    ['whole', false],
    ['streamed', true],
  ])(`run-ahead in ${driver.name}, with %s replies`, (_, stream) => {
    async function ask(world, more = {}) {
      const heard: string[] = [];
      const answer = await driver.connect(world.engine, { speculate })({
        ...world.request,
        stream,
        onText: (delta) => heard.push(delta),
        ...more,
      });
      return { answer, heard };
    }

    test('overlaps the turns, and asks the model exactly what a serial run does', async () => {
      const [serial, world] = [await createWorld(), await createSlowWorld(3)];
      expect(await ask(world)).toEqual(await ask(serial));
      const sent = ({ requests }) => requests.map(({ signal, ...body }) => ({ ...body, messages: withoutIds(body) }));
      expect(sent(world)).toEqual(sent(serial));
      expect(await world.tally()).toMatchObject({ modelCalls: 3, modelCommits: 2, modelDiscards: 0, commits: 2 });
    });

    test('lets nothing of a wrong branch out, and aborts its requests', async () => {
      const world = await createSlowWorld(3, (request) => {
        if (request.messages.length === 1) return { text: 'Which order?' };
        if (request.messages.length === 3) return usualReply(request);
        return {
          text: 'Unconfirmed.',
          calls: [['cancel_order', { order_id: 'A-9001' }]],
          holdOpen: () => new Promise(() => {}),
        };
      });
      const { answer, heard } = await ask(world);
      expect([answer, heard.join('')]).toEqual(['Which order?', stream ? 'Which order?' : '']);
      expect(world.ran()).not.toContain('real cancel_order');
      expect(await world.tally()).toMatchObject({ modelCommits: 0, modelDiscards: 2 });
      if (stream) await vi.waitFor(() => expect(world.requests[2].signal.aborted).toBe(true));
    });

    test.each([[{ text: 'Let me look.' }], [{ reasoning: 'The order comes first.' }]])(
      'drops the branch when the real turn also holds %o',
      async (extra) => {
        const script = (request) => ({ ...usualReply(request), ...(request.messages.length === 1 && extra) });
        const [serial, world] = [await createWorld({ script }), await createSlowWorld(2, script)];
        expect(await ask(world)).toEqual(await ask(serial));
        expect(world.requests.map(withoutIds)).toEqual(expect.arrayContaining(serial.requests.map(withoutIds)));
        expect((await world.tally()).modelDiscards).toBeGreaterThan(0);
      },
    );

    test('asks again when an early call fails, with the ids that the host saw', async () => {
      const world = await createSlowWorld(2, refusingEarlyCalls(400));
      expect((await ask(world)).answer).toBe('Your parcel is near.');
      await world.tally();
      expect(world.seen('speculation.discarded')[0]).toMatchObject({ kind: 'model', reason: 'failed' });
      const [, call, result] = world.requests.at(-1).messages;
      expect([call.tool_calls[0].id, result.tool_call_id]).toEqual(Array(2).fill(world.seen('call.started')[0].callId));
    });

    test("trips the model's breaker on a 429", async () => {
      const world = await createSlowWorld(2, refusingEarlyCalls(429));
      expect((await ask(world)).answer).toBe('Your parcel is near.');
      await world.tally();
      expect(world.seen('breaker.changed')[0]).toMatchObject({ level: 'model', cause: expect.stringContaining('429') });
    });

    test.each([{ previous_response_id: 'resp_1' }, { conversation: 'conv_1' }, { web_search_options: 'low' }])(
      'stays off where the provider is given %o',
      async (extraBody) => {
        const world = await createWorld({ policy });
        await ask(world, { extraBody });
        expect(await world.tally()).toMatchObject({ modelLaunches: 0, commits: 2 });
      },
    );

    test.runIf(stream)('replays a joined stream in order, and goes on live', async () => {
      const heard: string[] = [];
      const holdOpen = () => vi.waitUntil(() => heard.join('') === 'Your parcel is near.', 10_000);
      const world = await createSlowWorld(3, (request) => ({
        ...usualReply(request),
        ...(request.messages.length === 5 && { holdOpen }),
      }));
      expect((await ask(world, { onText: (delta) => heard.push(delta) })).answer).toBe('Your parcel is near.');
      await world.tally();
      expect(world.seen('speculation.committed').at(-1)).toMatchObject({ kind: 'model', how: 'joined' });
    });
  });
}
