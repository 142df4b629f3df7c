import { execFileSync } from 'node:child_process';
import { createEngine } from '@forerun/engine';
import { expect, test } from 'vitest';
import { harness, rules } from './harness';

const cyclic: any = { parcel: 'P-1' };
cyclic.self = [cyclic, cyclic];
const deep = Array.from({ length: 50_000 }).reduce((inner) => [inner], []);
const hostile = new Proxy(
  {},
  {
    ownKeys: () => {
      throw new Error('no');
    },
  },
);

test.each([
  ['oversized', { parcel: 'P-1', log: 'x'.repeat(20_000_000) }],
  ['deep', deep],
  ['cyclic', cyclic],
  ['unreadable', hostile],
])('an %s result reaches the agent untouched, and its event is bounded', async (_, result) => {
  const { call, ofType } = harness({ tools: { ticket: { handler: () => result } } });
  expect((await call('ticket', '1')) === result).toBe(true);
  expect(JSON.stringify(ofType('call.ended')[0]).length).toBeLessThan(200_000);
  expect(ofType('fault')).toEqual([]);
});

test('a fault in learning or in a hook fails no call, and is reported', async () => {
  const broken = () => {
    throw new Error('broken');
  };
  const { engine, call, wait, ofType } = harness({
    policy: { learnOnline: true },
    learnElsewhere: broken,
    tools: { parcel: { contentOf: broken } },
  });
  const session = engine.session({ mayRunEarly: broken });
  await call('ticket', '1', session);
  await wait(2000);
  expect(await call('parcel', 'P-1', session)).toEqual({ depot: 'D-P-1' });
  await session.end();
  expect(new Set(ofType('fault').map((event) => event.where))).toEqual(
    new Set(['prediction', 'recording', 'learning']),
  );
});

test('secrets reach neither events nor the model, and the agent still gets them', async () => {
  const handler = ({ id }) => ({ parcel: `P-${id}`, api_key: 'k-7731-hidden' });
  const { engine, call, events } = harness({
    policy: { ...rules(), learnOnline: true },
    tools: { ticket: { handler } },
  });
  for (let run = 0; run < 8; run++) {
    const session = engine.session({ principal: `person-${run}` });
    session.observe({ role: 'user', content: 'My password is k-7731-hidden' });
    expect(await call('ticket', `${run}`, session)).toMatchObject({ api_key: 'k-7731-hidden' });
    await session.end();
  }
  await engine.flush();
  expect(engine.describeModel().episodes).toBe(8);
  expect(JSON.stringify([events, engine.saveModel()])).not.toContain('7731');
});

test('with payload capture off, events hold no arguments, results or text', async () => {
  const { session, call, wait, events, figures } = harness({ policy: { capturePayloads: false } });
  session.observe({ role: 'user', content: 'Find zebra.' });
  await call('ticket', 'zebra');
  await wait(2000);
  await call('parcel', 'P-zebra');
  await call('depot', 'not zebra');
  expect(figures().commits).toBe(1);
  expect(JSON.stringify(events)).not.toContain('zebra');
});

test('an idle session ends by itself, and a late call still runs', async () => {
  const { session, call, wait, ofType } = harness({ policy: { sessionIdleMs: 60_000 } });
  await call('ticket', '1');
  await wait(59_000);
  expect(session.ended).toBe(false);
  await wait(2000);
  expect(ofType('session.ended')).toMatchObject([{ cause: 'idle' }]);
  expect(await call('parcel', 'P-1')).toEqual({ depot: 'D-P-1' });
});

test("the engine's timers keep no process alive", () => {
  const program = `import { createEngine } from './engine/src/index.ts';
    const session = createEngine({ tools: [{ name: 'read', readOnly: true, allowSpeculative: true, handler: () => 1 }] }).session();
    session.observe({ role: 'assistant', call: { name: 'read', args: {} } });
    process.on('exit', () => console.log(session.ended));`;
  const output = execFileSync(process.execPath, ['--import', 'tsx', '--input-type', 'module', '-e', program], {
    timeout: 50_000,
  });
  expect(String(output).trim()).toBe('false');
});

test('bad input is refused with its cause', async () => {
  expect(() => createEngine({ policy: { threshold: 75 } })).toThrow(/<=1[^]*threshold/);
  expect(() => createEngine({ policy: { treshold: 0.5 } })).toThrow(/treshold/);
  expect(() => createEngine({ tools: [{ name: 'read' }] })).toThrow(/"read"[^]*handler/);
  await expect(createEngine().session().call('absent')).rejects.toMatchObject({ code: 'unknown-tool' });
  await expect(createEngine().learn([{ id: 'r1', messages: [{}] }])).rejects.toThrow(
    'Recording "r1": message 0 has no role',
  );
});
