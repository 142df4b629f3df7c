import { z } from 'zod';
import { describe, expect, test } from 'vitest';
import { harness, rule, rules } from './harness';

describe('a commit', () => {
  test('of a ready result takes no time, and saves the whole call', async () => {
    const { call, wait, clock, figures, ofType, guesses } = harness({ policy: rule('ticket', 'parcel', 0.9) });
    await call('ticket', '1');
    await wait(2000);
    expect(await call('parcel', 'P-1')).toEqual({ depot: 'D-P-1' });
    expect(clock.now()).toBe(3000);
    await wait(100);
    expect(ofType('speculation.committed')).toMatchObject([{ how: 'ready', savedMs: 1000 }]);
    expect(figures()).toMatchObject({ launches: 1, commits: 1, hitRate: 1, coverage: 0.5, timeSavedMs: 1000 });
    expect(guesses()[0].headers).toEqual({
      'X-Agent-Speculative': 'true',
      'X-Speculative-Trace-ID': ofType('speculation.launched')[0].speculationId,
      'Sec-Purpose': 'prefetch',
    });
  });

  test('of a call in flight waits out the rest, past the timeout', async () => {
    const { call, wait, clock, ofType } = harness({
      tools: { parcel: { timeoutMs: 1000, handler: () => clock.sleep(5000) } },
    });
    await call('ticket', '1');
    await wait(400);
    await call('parcel', 'P-1');
    expect(clock.now()).toBe(6000);
    expect(ofType('speculation.committed')).toMatchObject([{ how: 'joined', savedMs: 400 }]);
  });

  test('counts parallel calls once, along the critical path', async () => {
    const policy = rules(rule('ticket', 'parcel', 0.9), rule('ticket', 'sender', 0.9));
    const { call, wait, clock, session, figures } = harness({ policy });
    await call('ticket', '1');
    await wait(2000);
    await clock.run(Promise.all([session.call('parcel', { id: 'P-1' }), session.call('sender', { id: 'S-1' })]));
    await wait(100);
    expect(figures()).toMatchObject({ commits: 2, timeSavedMs: 1000 });
  });

  test('saves nothing beside a real call that takes as long', async () => {
    const { call, wait, clock, session, figures } = harness();
    await call('ticket', '1');
    await wait(2000);
    await clock.run(Promise.all([session.call('parcel', { id: 'P-1' }), session.call('sender', { id: 'S-1' })]));
    expect(figures()).toMatchObject({ commits: 1, timeSavedMs: 0 });
  });
});

describe('a discard', () => {
  test('aborts a wrong guess, and the miss shows the nearest one', async () => {
    const { call, wait, discards, guesses, lastMiss } = harness({ policy: rule('ticket', 'parcel', 0.9) });
    await call('ticket', '1');
    await wait(100);
    await call('parcel', 'P-2');
    expect(discards()).toEqual(['mispredicted']);
    expect(guesses()[0].signal.aborted).toBe(true);
    expect(lastMiss()).toMatchObject({ cause: 'wrong-arguments', nearest: { tool: 'parcel', args: { id: 'P-1' } } });
  });

  test.each([
    ['outdated-by-user', ({ session }) => session.observe({ role: 'user', content: 'Wait.' })],
    ['outdated-by-write', ({ engine }) => engine.announceWrite()],
    ['expired', ({ wait }) => wait(10_001)],
    ['revoked', ({ change }) => change({ stopped: true })],
    ['revoked', ({ change }) => change({ tools: { parcel: { allowSpeculative: false } } })],
    ['revoked', ({ change }) => change({ tools: { parcel: { scopes: ['parcel:{id}'] } } })],
    [
      'revoked',
      ({ engine, definitions }) => engine.setTools(definitions.map((tool) => ({ ...tool, binding: 'moved' }))),
    ],
    ['revoked', ({ engine }) => engine.hold('The database is away.')],
  ])('says why: %s', async (reason, cause) => {
    const world = harness();
    await world.call('ticket', '1');
    await world.wait(1500);
    await cause(world);
    await world.wait(0);
    expect(world.discards()[0]).toBe(reason);
    expect(world.guesses()[0].signal.aborted).toBe(true);
  });

  test('of a joined call that fails runs the real call once', async () => {
    const flaky = async (args, context, usual) => {
      const answer = await usual(args, context);
      if (context.speculative) throw new Error('replica down');
      return answer;
    };
    const { call, wait, discards, runs } = harness({ tools: { parcel: { handler: flaky } } });
    await call('ticket', '1');
    await wait(500);
    expect(await call('parcel', 'P-1')).toEqual({ depot: 'D-P-1' });
    expect(discards()).toEqual(['failed']);
    expect(runs.filter((run) => run.tool === 'parcel').map((run) => run.speculative)).toEqual([true, false]);
  });
});

describe('a skip', () => {
  test.each([
    ['not-read-only', { tools: { parcel: { readOnly: undefined } } }],
    [
      'not-read-only',
      {
        tools: { parcel: { readOnly: false } },
        policy: { tools: { parcel: { readOnly: true, allowSpeculative: true } } },
      },
    ],
    ['not-allowed', { tools: { parcel: { allowSpeculative: undefined } } }],
    ['not-allowed', { tools: { parcel: { costPerCall: 0.2 } } }],
    ['under-threshold', { policy: rule('ticket', 'parcel', 0.6) }],
    ['arguments-unknown', { tools: { parcel: { inputSchema: z.object({ id: z.string(), barcode: z.string() }) } } }],
    [
      'arguments-unknown',
      { tools: { parcel: { inputSchema: z.object({ id: z.string().refine(async () => false) }) } } },
    ],
    ['over-budget', { policy: { maxWastedCallsPerHour: 0 } }],
  ])('says why: %s', async (reason, options) => {
    const { call, wait, skips, guesses } = harness(options);
    await call('ticket', '1');
    await wait(2000);
    expect(skips()).toContain(reason);
    expect(guesses().filter((run) => run.tool === 'parcel')).toEqual([]);
  });

  test('for want of permission says what allowing would save', async () => {
    const { call, wait, lastMiss } = harness({ tools: { parcel: { allowSpeculative: false } } });
    await call('ticket', '1');
    await wait(600);
    await call('parcel', 'P-1');
    expect(lastMiss()).toMatchObject({ cause: 'not-allowed', wouldSaveMs: 600 });
  });
});

test('a second guess flies only well above the threshold', async () => {
  const startsOf = async (probability: number) => {
    const { call, wait, guesses } = harness({
      policy: rules(rule('ticket', 'parcel', 0.9), rule('ticket', 'sender', probability)),
    });
    await call('ticket', '1');
    await wait(1500);
    return guesses().map((run) => run.at);
  };
  expect(await startsOf(0.88)).toEqual([1000, 1000]);
  expect(await startsOf(0.8)).toEqual([1000, 2000]);
});

test('a streamed read starts at once and is counted apart, unless a write came before it', async () => {
  const { session, call, wait, figures, guesses } = harness({ policy: rules() });
  for (const [name, id] of [
    ['sender', 'a'],
    ['reroute', 'b'],
    ['depot', 'c'],
  ]) {
    session.observe({ role: 'assistant', call: { name, args: { id } } });
  }
  await wait(300);
  expect(guesses().map((run) => run.tool)).toEqual(['sender']);
  await call('sender', 'a');
  expect(figures()).toMatchObject({ streamCommits: 1, commits: 0, launches: 0 });
});

test('a permission lapses when the schema changes', async () => {
  const policy = { tools: { parcel: { allowSpeculative: true } } };
  const { engine, definitions, call, guesses, ofType } = harness({
    policy,
    tools: { parcel: { allowSpeculative: false } },
  });
  engine.setTools(definitions.map((tool) => ({ ...tool, inputSchema: { ...tool.inputSchema, title: 'second' } })));
  await call('ticket', '1');
  expect(guesses()).toEqual([]);
  expect(ofType('speculation.skipped')[0].detail).toMatch(/lapsed/);
});

test('sessions teach the engine as they end, unless learning is off', async () => {
  const commitsWith = async (learnOnline: boolean) => {
    const { engine, call, wait, figures } = harness({ policy: { ...rules(), learnOnline } });
    for (let run = 100; run < 130; run++) {
      const session = engine.session();
      await call('ticket', `${run}`, session);
      await wait(2000);
      await call('parcel', `P-${run}`, session);
      await session.end();
    }
    return figures().commits;
  };
  expect(await commitsWith(true)).toBeGreaterThan(15);
  expect(await commitsWith(false)).toBe(0);
});
