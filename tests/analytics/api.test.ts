import type { SessionEvent } from '@forerun/engine/events';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestServer, trpcClient } from '../support';
import { signIn } from '../support/access';
import { script } from './script';

const projectId = 'default';
let server: Awaited<ReturnType<typeof startTestServer>>;
let headers: Record<string, string>;
let api: ReturnType<typeof trpcClient>;
const record = (events: SessionEvent[]) => server.runtime.project(projectId).record(events);

beforeAll(async () => {
  server = await startTestServer();
  headers = await signIn(server);
  api = trpcClient(server.url, headers);
});
afterAll(() => server.close());

/** Opens the stream, and resolves with the numbers of its events once the server has ended it. */
async function follow(name: object, more: Record<string, string> = {}) {
  const input = encodeURIComponent(JSON.stringify({ projectId, ...name }));
  const response = await fetch(`${server.url}/api/trpc/sessions.live?input=${input}`, {
    headers: { ...headers, ...more },
  });
  return { numbers: response.text().then((text) => [...text.matchAll(/"seq":(\d+)/g)].map(([, seq]) => Number(seq))) };
}

test('the live stream waits for a session, follows it to its end, and resumes after its last event', async () => {
  const a = script('key-a', { sessionId: 'chat' });
  const stream = await follow({ sessionId: 'chat' });
  await record([...a.start(Date.now()), ...a.say(Date.now(), 'Hi')]);
  await record([...a.read(Date.now()), ...a.end(Date.now())]);
  expect(await stream.numbers).toEqual([1, 2, 3, 4, 5]);
  expect(await (await follow({ key: 'key-a' }, { 'Last-Event-ID': '3' })).numbers).toEqual([4, 5]);
});

test('exports add up, keep Chinese, and give a spreadsheet no formula', async () => {
  const b = script('key-b', { agent: 'export' });
  const now = Date.now();
  await record([...b.commit(now, '1', '查库存'), ...b.discard(now, '2', '=1+1'), ...b.launch(now, '3', '查库存')]);
  const filter = { projectId, agent: 'export' };

  const [header, ...lines] = (await api.stats.export.query({ ...filter, format: 'csv' })).trim().split('\n');
  const rows = lines.map((line) => Object.fromEntries(line.split(',').map((cell, n) => [header.split(',')[n], cell])));
  expect(rows[0]).toMatchObject({
    row: 'total',
    launches: '3',
    commits: '1',
    discards: '1',
    open: '1',
    'discard:mispredicted': '1',
  });
  expect(
    rows
      .filter(({ row }) => row === 'tool')
      .map(({ tool }) => tool)
      .sort(),
  ).toEqual(["'=1+1", '查库存']);

  const json = await api.stats.export.query({ ...filter, format: 'json' });
  expect(json).toContain('查库存');
  expect(JSON.parse(json).current.figures).toMatchObject({ launches: 3, commits: 1, discards: 1, open: 1 });
});

test('a range that is backwards or endless is refused, with the cause', async () => {
  await expect(api.stats.overview.query({ projectId, from: 10, to: 5 })).rejects.toThrow('must begin before it ends');
  await expect(api.stats.overview.query({ projectId, timeZone: 'Mars/Olympus' })).rejects.toThrow('Unknown time zone');
  await expect(api.stats.tools.query({ projectId, from: 0 })).rejects.toThrow('ten years');
});

test('advice to allow a tool goes once it is allowed', async () => {
  const project = server.runtime.project(projectId);
  const tool = { name: 'report', readOnly: true, handler: () => 0 };
  const miss = { cause: 'not-allowed', wouldSaveMs: 900 };
  await project.setTools('test', [tool]);
  await record(Array.from({ length: 5 }, () => script('key-c').read(Date.now(), { tool: 'report', miss })).flat());
  expect((await api.advice.list.query({ projectId })).items).toMatchObject([
    { kind: 'allow', tool: 'report', stakeMs: 4500 },
  ]);
  await project.setTools('test', [{ ...tool, allowSpeculative: true }]);
  expect((await api.advice.list.query({ projectId })).items).toEqual([]);
});
