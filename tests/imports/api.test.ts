import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { unpack } from '../../server/imports/collect/packed';
import { describeDatabases, startTestServer, trpcClient } from '../support';
import { createKey, signIn } from '../support/access';
import { jsonLines, LIBRARY_READS, libraryRuns, libraryTools } from './library';

/** One span, `execute_tool weather` for 700 ms, as OpenTelemetry's JavaScript exporter sent it. */
const PROTOBUF = Buffer.from(
  'CtsCCpgBCiYKDHNlcnZpY2UubmFtZRIWChR1bmtub3duX3NlcnZpY2U6bm9kZQoiChZ0ZWxlbWV0cnkuc2RrLmxhbmd1YWdlEggKBm5vZGVqcwolChJ0ZWxlbWV0cnkuc2RrLm5hbWUSDwoNb3BlbnRlbGVtZXRyeQohChV0ZWxlbWV0cnkuc2RrLnZlcnNpb24SCAoGMi4xMi4yEAASvQEKAwoBdBK1AQoQvSS+8BtTdRGYeLB8qzEKUBII66UvSi72BbYqFGV4ZWN1dGVfdG9vbCB3ZWF0aGVyMAE5AAAytJHUsxhBACfr3ZHUsxhKMQoaZ2VuX2FpLnRvb2wuY2FsbC5hcmd1bWVudHMSEwoReyJjaXR5Ijoi5LiK5rW3In1KIQoXZ2VuX2FpLnRvb2wuY2FsbC5yZXN1bHQSBgoEUmFpbkoHCgFuEgIYA1AAYABwAHoCGACFAQEBAAA=',
  'base64',
);
const SAME_SPAN = {
  traceId: 'BD24BEF01B5375119878B07CAB310A50',
  spanId: 'eba52f4a2ef605b6',
  name: 'execute_tool weather',
};

describeDatabases('imports', (dialect) => {
  let server: Awaited<ReturnType<typeof startTestServer>>;
  let headers: Record<string, string>;
  let api: ReturnType<typeof trpcClient>;
  let count = 0;
  beforeAll(async () => {
    server = await startTestServer({ dialect });
    headers = await signIn(server);
    api = trpcClient(server.url, headers);
  });
  afterAll(() => server.close());

  async function newProject() {
    const projectId = `logs-${++count}`;
    await server.runtime.createProject(projectId, projectId);
    const overview = () => api.imports.overview.query({ projectId });
    return {
      projectId,
      overview,
      async upload(name: string, body: any, to = projectId) {
        const response = await fetch(`${server.url}/api/imports/${to}/files?name=${name}`, {
          method: 'POST',
          headers,
          body,
        });
        return { status: response.status, ...(await response.json()) };
      },
      settled: () =>
        vi.waitUntil(
          async () => {
            const now = await overview();
            return (!now.job || now.job.error) && now;
          },
          { timeout: 55_000, interval: 200 },
        ),
      stored: async () =>
        (await server.runtime.store.imports.page(projectId, 0))?.bodies
          .map((body) => JSON.stringify(unpack(body)))
          .join() ?? '',
    };
  }

  it('takes logs to a report, a timeline, a trained model and a threshold', { timeout: 180_000 }, async () => {
    const { projectId, upload, settled } = await newProject();
    expect(await upload('a.jsonl.gz', gzipSync(jsonLines(libraryRuns(30))))).toMatchObject({ added: 30, known: 0 });
    expect(await upload('b.json', JSON.stringify(libraryRuns(40)))).toMatchObject({ added: 10, known: 30 });
    await api.imports.assess.mutate({ projectId, readOnly: LIBRARY_READS });
    const { latest, job } = await settled();
    expect(job).toBeUndefined();
    expect(latest).toMatchObject({
      outdated: false,
      report: { recordings: 40, toolCalls: 180, verdict: { answer: 'pays' } },
    });

    const { runs } = await api.imports.runs.query({ projectId, search: 'DESK-37' });
    expect(runs).toMatchObject([{ runId: 'desk-37', calls: 5 }]);
    expect((await api.imports.runs.query({ projectId, search: '%' })).runs).toEqual([]);
    const { session: key } = await api.imports.play.mutate({ projectId, key: runs[0]!.key });
    const { figures } = await api.sessions.get.query({ projectId, key });
    expect([figures.calls, figures.commits > 0]).toEqual([5, true]);

    const { engine } = server.runtime.project(projectId);
    for (const threshold of [0.6, 0.45]) {
      await api.imports.trainAndApply.mutate({
        projectId,
        threshold,
        tools: { get_loan: { scopes: ['loan:{loan_id}'] } },
      });
      expect(await settled()).toMatchObject({ threshold });
      expect(engine.describeModel().episodes).toBe(40);
    }
    expect(engine.policy.tools).toEqual({ get_loan: { scopes: ['loan:{loan_id}'] } });

    for (const { id } of (await settled()).files) await api.imports.removeFile.mutate({ projectId, fileId: id });
    expect((await settled()).latest).toBeUndefined();
    await expect(api.sessions.get.query({ projectId, key })).rejects.toThrow('no such session');
  });

  it('cancels a replay, and refuses a second while one runs', async () => {
    const { projectId, upload, overview } = await newProject();
    await upload('a.jsonl', jsonLines(libraryRuns(500)));
    expect(await upload('a.tools.json', JSON.stringify(libraryTools))).toMatchObject({ tools: 5 });
    await api.imports.assess.mutate({ projectId });
    await expect(api.imports.assess.mutate({ projectId })).rejects.toThrow('in use');
    await api.imports.cancel.mutate({ projectId });
    const { job, latest } = await overview();
    expect([job, latest]).toEqual([undefined, undefined]);
  });

  it('keeps nothing of a file that it refuses, and says why', async () => {
    const { upload, overview, stored } = await newProject();
    const cut = gzipSync(jsonLines(libraryRuns(2000))).subarray(0, -100);
    expect(await upload('cut.gz', cut)).toMatchObject({
      status: 400,
      error: { message: expect.stringMatching(/^cut.gz: damaged gzip/) },
    });
    expect(await upload('a.csv', 'a,b\n'.repeat(2e5))).toMatchObject({
      error: { message: 'a.csv:1: not a JSON object' },
    });
    expect(await upload('a.jsonl', jsonLines(libraryRuns(1)), 'demo')).toMatchObject({ status: 400 });
    expect([(await overview()).files, await stored()]).toEqual([[], '']);
  });

  it('stores no secret, and no payload where capture is off', async () => {
    const { projectId, upload, stored } = await newProject();
    const run = (id: string, word: string) => {
      const call = { id: 'c', function: { name: 'sign_in', arguments: JSON.stringify({ password: 'hunter2', word }) } };
      const messages = [
        { role: 'user', content: `${word} sk-abcdefghijklmnopqrstuvwx` },
        { role: 'assistant', tool_calls: [call] },
        { role: 'tool', tool_call_id: 'c', content: JSON.stringify({ token: 'hunter2', word }) },
      ];
      return JSON.stringify({ id, principal: 'sk-abcdefghijklmnopqrstuvwx', messages });
    };
    await upload('a.json', run('first', 'kept'));
    await api.policy.edit.mutate({ projectId, settings: { capturePayloads: false } });
    expect(await upload('b.json', run('second', 'private'))).toMatchObject({ added: 1 });
    expect((await stored()).match(/kept/g)).toHaveLength(3);
    expect(await stored()).not.toMatch(/hunter2|sk-abc|private/);
  });

  it('receives OTLP as protobuf and as JSON, and keeps a span once', async () => {
    const { projectId, overview, stored } = await newProject();
    const key = await createKey(server, ['ingest'], projectId);
    const post = (type: string, body: any, more = {}) =>
      fetch(`${server.url}/v1/traces`, {
        method: 'POST',
        body,
        headers: { ...key.headers, 'content-type': `application/${type}`, ...more },
      });

    const first = await post('x-protobuf', gzipSync(PROTOBUF), { 'content-encoding': 'gzip' });
    expect([first.status, first.headers.get('content-type')]).toEqual([200, 'application/x-protobuf']);
    const { span } = JSON.parse(await stored());
    expect(span).toMatchObject({
      call: { name: 'weather', args: '{"city":"上海"}' },
      result: 'Rain',
      end: 1_780_000_000_700,
    });

    const second = await post(
      'json',
      JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [SAME_SPAN, {}] }] }] }),
    );
    expect(await second.json()).toMatchObject({ partialSuccess: { rejectedSpans: 1 } });
    expect((await overview()).files).toMatchObject([{ id: 'otlp', added: 1, known: 1 }]);

    expect((await post('json', gzipSync(' '.repeat(17 * 2 ** 20)), { 'content-encoding': 'gzip' })).status).toBe(413);
    expect((await post('x-protobuf', PROTOBUF.subarray(0, 50))).status).toBe(400);
    expect((await post('json', `{"resourceSpans":[${'{},'.repeat(6e5)}{}]}`)).status).toBe(413);
    expect((await post('x-protobuf', Buffer.alloc(2.2e6, '0a00', 'hex'))).status).toBe(413);
    expect((await post('xml', '<a/>')).status).toBe(415);
    expect((await post('json', '{}', { authorization: '' })).status).toBe(401);
  });
});
