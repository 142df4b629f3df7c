import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { freePort } from '../../scripts/steps/postgres.js';
import { startTestServer } from '../support';
import { createKey } from '../support/access';
import { script } from './script';

const ODD_NAME = '查"库\\存\n';
const hasPrometheus = !spawnSync('prometheus', ['--version']).error;
let server: Awaited<ReturnType<typeof startTestServer>>;
let key: Awaited<ReturnType<typeof createKey>>;

/** Four launches: three commits and a discard, over six reads. A control session reads too. */
function traffic() {
  const [a, control, now] = [script('a'), script('control'), Date.now()];
  return [
    ...[...'123'].flatMap((id) => [...a.launch(now, id), ...a.commit(now, id), ...a.read(now, { savedMs: 500 })]),
    ...[...a.launch(now, '4', ODD_NAME), ...a.discard(now, '4', ODD_NAME)],
    ...[1, 2, 3].flatMap(() => a.read(now, { durationMs: 700 })),
    ...[...control.start(now, { control: true }), ...control.read(now)],
  ];
}

beforeAll(async () => {
  server = await startTestServer();
  key = await createKey(server, ['metrics']);
  await server.runtime.project('default').record(traffic());
  await server.runtime.project('demo').record(script('elsewhere').launch(Date.now(), 'x'));
});
afterAll(() => server.close());

test("/metrics needs a key, and shows that key's project", async () => {
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  const text = await (await fetch(`${server.url}/metrics`, { headers: key.headers })).text();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'speculative_hit_rate{project="default"} 0.75',
      'speculative_waste_rate{project="default"} 0.25',
      'speculative_coverage{project="default"} 0.5',
      'speculative_saved_seconds_total{project="default",tool="read"} 1.5',
    ]),
  );
  expect(text).not.toContain('demo');
});

test('the log has both rates, and warns of an open breaker', async () => {
  const other = await startTestServer({ env: { FORERUN_LOG_LEVEL: 'info' } });
  const written = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => written.mockRestore());
  await other.runtime.project('default').record(traffic());
  const opened = { type: 'breaker.changed', level: 'tool', name: 'read', state: 'open', cause: '429', at: 0 } as const;
  await other.runtime.project('default').record([opened]);
  await other.close();
  const lines = written.mock.calls.map(([line]) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: 40, event: opened }));
  expect(lines).toContainEqual(
    expect.objectContaining({ project: 'default', speculative_hit_rate: 0.75, speculative_waste_rate: 0.25 }),
  );
});

test.skipIf(!hasPrometheus)('a real Prometheus scrapes the rates and their counters', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'prometheus-'));
  const job = {
    job_name: 'forerun',
    authorization: { credentials: key.secret },
    static_configs: [{ targets: [new URL(server.url).host] }],
  };
  writeFileSync(
    join(folder, 'prometheus.yml'),
    JSON.stringify({ global: { scrape_interval: '1s' }, scrape_configs: [job] }),
  );
  const address = `127.0.0.1:${await freePort()}`;
  const flags = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`];
  const prometheus = spawn('prometheus', flags, { cwd: folder, stdio: 'ignore' });
  const exited = once(prometheus, 'exit');
  onTestFinished(async () => {
    prometheus.kill();
    await exited;
    rmSync(folder, { recursive: true });
  });
  const ask = async (query: string) =>
    (await (await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`)).json()).data.result[0];

  await vi.waitFor(async () => expect((await ask('speculative_hit_rate')).value[1]).toBe('0.75'), {
    timeout: 45_000,
    interval: 250,
  });
  expect((await ask('speculative_waste_rate')).value[1]).toBe('0.25');
  expect((await ask('sum(speculative_commits_total) / sum(speculative_launches_total)')).value[1]).toBe('0.75');
  expect((await ask('speculative_discards_total > 0')).metric.tool).toBe(ODD_NAME);
  expect((await ask('sum(forerun_call_wait_seconds_count)')).value[1]).toBe('6');
});
