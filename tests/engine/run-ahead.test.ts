import { chatDialect } from '@forerun/engine';
import { expect, test } from 'vitest';
import { harness } from './harness';

const THINK_MS = 3000;
const PLAN = [
  ['ticket', '1'],
  ['parcel', 'P-1'],
  ['depot', 'D-P-1'],
];

/** Plays the plan through `think`. `decorate` may change each reply, and `fail` may refuse a request. */
async function play(world, { decorate = (_reply, _step) => ({}), fail = (_early) => undefined, options = {} } = {}) {
  const { clock, engine } = world;
  const session = engine.session();
  const asked = [];
  async function model(messages, { signal, speculative }) {
    const step = messages.filter((message) => message.role === 'tool').length;
    asked.push({ step, speculative, signal });
    await clock.sleep(THINK_MS, signal);
    if (fail(speculative)) throw fail(speculative);
    const [name, id] = PLAN[step] ?? [];
    const calls = [{ id: `real-${step}`, type: 'function', function: { name, arguments: `{"id": "${id}"}` } }];
    const reply = name
      ? { role: 'assistant', content: null, tool_calls: calls }
      : { role: 'assistant', content: 'Found it.' };
    return { ...reply, ...decorate(reply, step) };
  }
  async function loop() {
    const messages = [{ role: 'user', content: 'Where is it?' }];
    const began = clock.now();
    session.observe(messages[0]);
    for (;;) {
      const reply = await session.think(messages, model, options);
      messages.push(reply);
      if (!reply.tool_calls) return { messages, asked, tookMs: clock.now() - began };
      for (const { id, function: call } of reply.tool_calls) {
        messages.push({
          role: 'tool',
          tool_call_id: id,
          content: JSON.stringify(await session.call(call.name, JSON.parse(call.arguments))),
        });
      }
    }
  }
  return clock.run(loop().finally(() => session.end()));
}

const ahead = (policy = {}) => harness({ policy: { runAhead: 4, ...policy } });

test("the model's turns overlap, and the transcript is the same", async () => {
  const world = ahead();
  const [off, on] = [await play(harness()), await play(world)];
  expect(on.messages).toEqual(off.messages);
  // Four turns and the first tool, against one turn, three tools and the last turn.
  expect([off.tookMs, on.tookMs]).toEqual([13_000, 9000]);
  expect(world.figures()).toMatchObject({ modelCommits: 2, modelDiscards: 0, timeSavedMs: 15_000 - 9000 });
});

test.each([
  ['text', { content: 'Let me look.' }],
  ['reasoning', { reasoning_content: 'The parcel is next.' }],
])('a reply with %s beside its calls drops the branch, and the agent is soon left alone', async (_, extra) => {
  const world = ahead();
  const decorate = (reply) => (reply.tool_calls ? extra : {});
  const first = await play(world, { decorate });
  expect(first.asked.filter((ask) => ask.speculative).every((ask) => ask.signal.aborted)).toBe(true);
  expect(world.figures().modelLaunches).toBeGreaterThan(0);
  await play(world, { decorate });
  const third = await play(world, { decorate });
  expect(third.asked.some((ask) => ask.speculative)).toBe(false);
  expect(world.figures().modelCommits).toBe(0);
});

test("a failed early turn falls back to a real one, and the provider's 429 opens its own breaker", async () => {
  const world = ahead();
  const { messages } = await play(world, { fail: (early) => early && { status: 429 } });
  expect(messages.at(-1).content).toBe('Found it.');
  expect(world.ofType('breaker.changed').at(1)).toMatchObject({ level: 'model', state: 'open' });
  expect(world.figures()).toMatchObject({ modelCommits: 0, commits: 2 });
});

test.each([
  ['the host says that the provider keeps state', {}, { runAhead: false }],
  ['the cap on calls is spent', { maxWastedModelCallsPerHour: 0 }, {}],
  ['the cap on tokens is spent', { maxWastedTokensPerHour: 10 }, {}],
  ['it is off, as by default', { runAhead: undefined }, {}],
])('no turn starts early when %s', async (_, policy, options) => {
  const { asked } = await play(ahead(policy), { options });
  expect(asked.map((ask) => ask.speculative)).toEqual([false, false, false, false]);
});

test("a user's message outdates the whole branch", async () => {
  const { session, call, wait, clock, ofType } = ahead();
  await call('ticket', '1');
  void session.think([], (_, { signal }) =>
    clock.sleep(9000, signal).then(() => ({ role: 'assistant', content: 'Hm.' })),
  );
  await wait(2500);
  session.observe({ role: 'user', content: 'Never mind.' });
  await wait(0);
  const dropped = ofType('speculation.discarded').filter((event) => event.kind === 'model');
  expect(dropped.map((event) => event.reason)).toEqual(['outdated-by-user', 'outdated-by-user']);
});

test('a reply with no call ends the guessing until the user speaks', async () => {
  const { session, call, wait, discards, guesses } = harness();
  await call('ticket', '1');
  await session.think([], () => ({ role: 'assistant', content: 'Anything else?' }));
  await wait(5000);
  expect([discards(), guesses().length]).toEqual([['mispredicted'], 1]);
});

test('histories are equal but for call ids and spacing', () => {
  const history = (id: string, text: string, answerTo = id) => [
    { role: 'assistant', content: null, tool_calls: [{ id, function: { name: 'parcel', arguments: text } }] },
    { role: 'tool', tool_call_id: answerTo, content: 'here' },
  ];
  const key = chatDialect.historyKey(history('a', '{"x":1,"y":2}'));
  expect(chatDialect.historyKey(history('b', '{"x": 1, "y": 2}'))).toBe(key);
  expect(chatDialect.historyKey(history('a', '{"y":2,"x":1}'))).not.toBe(key);
  expect(chatDialect.historyKey(history('a', '{"x":1,"y":2}', 'b'))).not.toBe(key);
});

test('on a predicted history, the next call goes before a surer one for a later step', async () => {
  const world = ahead({ transitions: [], projections: [] });
  const called = (name, id, result) => [
    { role: 'assistant', tool_calls: [{ id: name, function: { name, arguments: JSON.stringify({ id }) } }] },
    { role: 'tool', tool_call_id: name, content: JSON.stringify(result) },
  ];
  const recordings = Array.from({ length: 120 }, (_, n) => ({
    id: `run-${n}`,
    messages: [
      { role: 'user', content: 'Where is it?' },
      ...called('ticket', '1', { parcel: `P-${n}`, sender: `S-${n}` }),
      ...(n % 11 ? called('parcel', `P-${n}`, {}) : []),
      ...called('sender', `S-${n}`, {}),
    ],
  }));
  await world.clock.run(world.engine.learn(recordings));
  await play(world);
  expect(world.guesses().map(({ tool }) => tool)).toEqual(expect.arrayContaining(['parcel', 'sender']));
  expect(world.guesses()[1]).toMatchObject({ tool: 'parcel', at: world.guesses()[0].at + 1000 });
});
