import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createEngine } from '@forerun/engine';
import { forerunConsole } from '@forerun/engine/console';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { siftEvents } from '../../server/link/event-schema';
import { startTestServer } from '../support';
import { createKey } from '../support/access';
import { createShop, SHOP_RULES, visitShop } from '../support/shop';
import { startRelay } from './relay';

let server: Awaited<ReturnType<typeof startTestServer>>;
let projects = 0;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

const eventually = (check: () => unknown) => vi.waitFor(check, 15_000);

async function newProject() {
  const projectId = `linked-${projects++}`;
  await server.trpc.access.createProject.mutate({ id: projectId, name: projectId });
  const listed = () => server.trpc.tools.list.query({ projectId });
  const figures = async () =>
    (await server.trpc.sessions.list.query({ projectId, limit: 200 })).items.map((item) => item.figures);
  return { projectId, listed, figures, key: await createKey(server, ['link'], projectId) };
}

async function linkShop({ prepare = async (_) => {}, policy = {}, ...options } = {}) {
  const project = await newProject();
  const relay = await startRelay(server.url);
  await prepare({ ...project, relay });
  const shop = createShop();
  const engine = createEngine({ tools: shop.tools, policy: { ...SHOP_RULES, learnOnline: false, ...policy } });
  const errors: Error[] = [];
  const onError = (error) => errors.push(error);
  const link = forerunConsole({ url: relay.url, apiKey: project.key.secret, onError, ...options }).connect(engine);
  onTestFinished(() => link.close().finally(relay.close));
  const visit = (user: string) => visitShop(engine, user, () => delay(10));
  return { ...project, relay, shop, engine, link, errors, visit };
}

it('shows its tools, fills the dashboards, and keeps the last toggle through an outage', async () => {
  const { projectId, link, relay, shop, visit, listed, errors } = await linkShop();
  await link.ready;
  await visit('u1');
  expect(await link.flush()).toBe(true);
  const stats = await server.trpc.stats.tools.query({ projectId });
  expect(stats.find(({ tool }) => tool === 'get_order').figures).toMatchObject({ commits: 1, reads: 1 });

  const { name, identity } = (await listed()).tools.find(({ declared }) => declared.name === 'get_order').declared;
  const { version } = await server.trpc.tools.allowSpeculative.mutate({
    projectId,
    tool: name,
    identity,
    value: false,
  });
  await eventually(() => expect(link.status().policyVersion).toBe(version));
  relay.cut();
  await eventually(() => expect(link.status().connected).toBe(false));
  expect(await visit('u2')).toEqual({ order_id: 'order-of-u2', writes: 0 });
  expect([shop.state.early, errors.length]).toEqual([1, 1]);
});

it('runs nothing early before it has heard that the project is stopped, nor after the host sets a policy', async () => {
  const prepare = ({ projectId }) => server.trpc.policy.setStopped.mutate({ projectId, stopped: true });
  const { link, shop, engine, visit } = await linkShop({ prepare });
  await visit('early-bird');
  await link.ready;
  engine.setPolicy({ ...SHOP_RULES, threshold: 0.5 });
  await eventually(() => expect(engine.policy).toMatchObject({ stopped: true, threshold: 0.5 }));
  await visit('u1');
  expect(shop.state.early).toBe(0);
});

it('counts a batch once when its acknowledgement is lost', async () => {
  const { link, relay, visit, figures } = await linkShop();
  await link.ready;
  relay.acksToLose = 2;
  await visit('u1');
  await eventually(() => expect([relay.acksToLose, link.status().buffered]).toEqual([0, 0]));
  expect(await figures()).toMatchObject([{ calls: 2, launches: 1, commits: 1 }]);
});

it('buffers a bounded amount, reports what it dropped, and redacts by the rules it had not heard', async () => {
  const prepare = async ({ projectId, relay }) => {
    await server.trpc.policy.edit.mutate({ projectId, settings: { redaction: { patterns: ['order-of-\\w+'] } } });
    relay.cut();
  };
  const { projectId, link, relay, shop, visit, figures, listed } = await linkShop({ prepare, maxBufferedBytes: 8000 });
  await link.ready;
  for (let user = 0; user < 20; user++) await visit(`u${user}`);
  const { buffered, dropped } = link.status();
  expect(shop.state.early).toBe(20);
  expect(dropped).toBeGreaterThan(buffered);

  relay.down = false;
  await eventually(() => expect(link.status()).toMatchObject({ connected: true, buffered: 0 }));
  expect((await listed()).engines).toMatchObject([{ dropped, connected: true }]);
  expect(new Set((await figures()).map(({ open }) => open))).toEqual(new Set([0]));
  const { key } = (await server.trpc.sessions.list.query({ projectId })).items.at(-1);
  const stored = JSON.stringify(await server.trpc.sessions.events.query({ projectId, key }));
  expect(stored).toContain('[redacted]');
  expect(stored).not.toContain('order-of-');
});

it("cannot override the code's write flag or privacy rules", async () => {
  const policy = { capturePayloads: false, redaction: { keys: ['phone'] }, tools: { get_user: { readOnly: false } } };
  const { projectId, link, engine, listed } = await linkShop({ policy });
  await link.ready.then(() => link.flush());
  const { identity } = (await listed()).tools.find(({ declared }) => declared.name === 'get_user').declared;
  await expect(
    server.trpc.tools.declareReadOnly.mutate({ projectId, tool: 'get_user', identity, value: true }),
  ).rejects.toThrow('cannot override');
  await server.trpc.policy.edit.mutate({
    projectId,
    settings: { capturePayloads: true, redaction: { keys: ['email'] } },
  });
  await eventually(() =>
    expect(engine.policy).toMatchObject({ capturePayloads: false, redaction: { keys: ['phone', 'email'] } }),
  );
});

it('shows a tripped breaker, and resets it from the console', async () => {
  const { projectId, link, engine, shop, visit, listed } = await linkShop();
  const overloaded = { status: 429, retryAfterMs: 600_000 };
  const handler = (_, { speculative }) =>
    speculative ? Promise.reject(Object.assign(new Error('Busy'), overloaded)) : {};
  engine.addTools([{ ...shop.tools[1], handler }]);
  await link.ready;
  await visit('u1');
  const state = async () => (await listed()).tools.find(({ declared }) => declared.name === 'get_order')?.health?.state;
  await eventually(async () => expect(await state()).toBe('open'));
  await server.trpc.tools.resetBreaker.mutate({ projectId, tool: 'get_order' });
  await eventually(async () => expect(await state()).toBe('closed'));
});

it('says why a key is refused', async () => {
  const { link, errors } = await linkShop({ apiKey: 'frn_unknown' });
  await link.ready;
  expect(errors[0].message).toContain('unknown or revoked');
});

it('refuses a session with a bad number, and stores the rest of its batch', async () => {
  const { key, figures } = await newProject();
  const start = (id) => ({ type: 'session.started', at: Date.now(), sessionId: 7, sessionKey: id, control: false });
  const events = [
    start('good'),
    start('bad'),
    { ...start('bad'), type: 'step.ended', callId: 'c', tool: 't', waitedMs: '9', savedMs: 0 },
  ];
  const body = JSON.stringify({ batchId: 'b', events });
  const response = await fetch(`${server.url}/v1/link/events`, { method: 'POST', headers: key.headers, body });
  expect(await response.json()).toEqual({ refused: 2, reason: expect.stringContaining('waitedMs') });
  expect(await figures()).toHaveLength(1);
});

it("stops speculating while it cannot use the console's policy", async () => {
  const patterns = Array.from({ length: 50 }, (_, index) => `secret${index}`);
  const { projectId, link, engine, errors } = await linkShop({ policy: { redaction: { patterns } } });
  await link.ready;
  const setPatterns = (patterns) =>
    server.trpc.policy.edit.mutate({ projectId, settings: { redaction: { patterns } } });
  await setPatterns(['one too many']);
  await eventually(() =>
    expect([engine.policy.stopped, errors[0]?.message]).toEqual([true, expect.stringContaining('patterns')]),
  );
  await setPatterns(null);
  await eventually(() => expect(engine.policy.stopped).toBe(false));
});

it('takes every event of a run with a model, run-ahead included, as it was sent', async () => {
  const events = [];
  onTestFinished(server.runtime.project('demo').subscribe((event) => events.push(JSON.parse(JSON.stringify(event)))));
  const { lanes } = await server.trpc.demo.start.mutate({ job: 'shortage', seed: 1, speed: 8 });
  await vi.waitFor(
    () => expect(events.filter(({ type }) => type === 'session.ended')).toHaveLength(lanes.length),
    50_000,
  );
  expect(siftEvents(events)).toEqual({ events, refused: 0 });
});

it('keeps no process alive, and delivers its last events on the way out', async () => {
  const { key, figures } = await newProject();
  const mute = createServer((socket) => socket.resume());
  await once(mute.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void mute.close());
  const script = `
    import { createEngine } from '@forerun/engine';
    import { forerunConsole } from '@forerun/engine/console';
    const engine = createEngine({ tools: [{ name: 'ping', handler: () => 'pong' }] });
    forerunConsole({ url: process.argv[1], apiKey: process.argv[2] }).connect(engine);
    console.log(await engine.session().call('ping'));`;
  for (const url of [server.url, `http://127.0.0.1:${(mute.address() as any).port}`]) {
    const args = ['--import=tsx', '--input-type=module', '-e', script, url, key.secret];
    expect((await promisify(execFile)(process.execPath, args, { timeout: 25_000 })).stdout).toBe('pong\n');
  }
  expect(await figures()).toMatchObject([{ calls: 1 }]);
});
