import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startTestServer } from '../support';
import { createShop, SHOP_RULES, visitShop } from '../support/shop';

const projectId = 'default';
const shop = createShop();
let server: Awaited<ReturnType<typeof startTestServer>>, project;

beforeAll(async () => {
  server = await startTestServer();
  project = server.runtime.project(projectId);
  await project.setTools('shop', shop.tools);
  await server.trpc.policy.edit.mutate({ projectId, settings: { ...SHOP_RULES, learnOnline: false } });
});
afterAll(() => server.close());

async function allow(tool: string, value: boolean) {
  const { tools } = await server.trpc.tools.list.query({ projectId });
  const { identity } = tools.find(({ declared }) => declared.name === tool).declared;
  return server.trpc.tools.allowSpeculative.mutate({ projectId, tool, identity, value });
}

async function eventsOfVisit(user: string, between?: () => Promise<unknown>) {
  const events = [];
  const unsubscribe = project.engine.subscribe((event) => events.push(event));
  await visitShop(project.engine, user, () => delay(20).then(between));
  await project.flush();
  unsubscribe();
  return events;
}

const fateOf = (events) => events.find(({ type }) => /committed|discarded/.test(type));

it('revokes an early result in a running session when its tool is switched off, or everything is stopped', async () => {
  expect(fateOf(await eventsOfVisit('u1'))).toMatchObject({ type: 'speculation.committed' });
  expect(fateOf(await eventsOfVisit('u2', () => allow('get_order', false)))).toMatchObject({ reason: 'revoked' });
  await allow('get_order', true);
  const stop = (stopped) => server.trpc.policy.setStopped.mutate({ projectId: 'demo', stopped, everyProject: true });
  expect(fateOf(await eventsOfVisit('u3', () => stop(true)))).toMatchObject({ reason: 'revoked' });
  await stop(false);
});

it('switches a write on through no procedure', async () => {
  await expect(allow('cancel_order', true)).rejects.toThrow('not read-only');
  const tools = { cancel_order: { readOnly: true, allowSpeculative: true } };
  await expect(server.trpc.policy.edit.mutate({ projectId, settings: { tools } as never })).rejects.toThrow('readOnly');
  const { document } = await server.trpc.policy.get.query({ projectId });
  const text = `\uFEFF${JSON.stringify({ ...document, tools: { ...document.tools, ...tools } })}\r\n`;
  expect(await server.trpc.policy.adopt.mutate({ projectId, proposal: { action: 'import', text } })).toMatchObject({
    changes: [],
    withheld: [{ tool: 'cancel_order', reason: 'not-read-only' }],
  });
});

it('changes only the settings that an edit names', async () => {
  const { changes } = await server.trpc.policy.edit.mutate({ projectId, settings: { redaction: { keys: ['phone'] } } });
  expect(changes).toEqual([{ path: ['redaction', 'keys'], after: ['phone'] }]);
});

it('tries draft rules on a past session, and saves nothing', async () => {
  const [{ sessionKey }] = await eventsOfVisit('u4');
  const before = await server.trpc.policy.get.query({ projectId });
  const wrong = { ...SHOP_RULES, transitions: [{ ...SHOP_RULES.transitions[0], probability: 0.2 }] };
  const { saved, draft } = await server.trpc.policy.tryRules.mutate({ projectId, sessionKey, draft: wrong });
  expect(saved.calls[1]).toEqual({ tool: 'get_order', outcome: 'commit' });
  expect(draft.calls[1]).toEqual({ tool: 'get_order', outcome: 'under-threshold' });
  expect(await server.trpc.policy.get.query({ projectId })).toEqual(before);
});

it('applies a pattern that would hang a backtracking matcher', async () => {
  await server.trpc.policy.edit.mutate({ projectId, settings: { redaction: { patterns: ['(a+)+b'] } } });
  const events = await eventsOfVisit(`aab ${'a'.repeat(60)}!`);
  expect(events.find(({ type }) => type === 'call.started').args).toEqual({ user_id: `[redacted] ${'a'.repeat(60)}!` });
});

it('keeps no payload with capture off, and says why such a session cannot be tried', async () => {
  await server.trpc.policy.edit.mutate({ projectId, settings: { capturePayloads: false } });
  const [{ sessionKey }] = await eventsOfVisit('private-person');
  const { events } = await server.trpc.sessions.events.query({ projectId, key: sessionKey });
  expect(JSON.stringify(events)).not.toContain('order-of');
  await expect(server.trpc.policy.tryRules.mutate({ projectId, sessionKey, draft: {} })).rejects.toThrow('capture off');
});
