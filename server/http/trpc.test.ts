import { afterAll, beforeAll, expect, it } from 'vitest';
import { startTestServer } from '../../tests/support';

let server: Awaited<ReturnType<typeof startTestServer>>;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

const transitions = Array.from({ length: 5000 }, (_, index) => ({
  from: `tool_${index}`,
  to: 'next',
  probability: 0.5,
}));
const edit = { projectId: 'default', settings: { transitions } };

it('takes a large mutation from a signed-in user', async () => {
  await server.trpc.policy.edit.mutate(edit);
  expect(server.runtime.project('default').engine.policy.transitions).toHaveLength(5000);
});

it('does not read a large body for a stranger', async () => {
  const headers = { 'content-type': 'application/json', forwarded: 'for=unknown' };
  const response = await fetch(`${server.url}/api/trpc/policy.edit`, {
    method: 'POST',
    headers,
    body: JSON.stringify(edit),
  });
  expect(response.status).toBe(413);
});
