// 100 MB of logs through the built server, from upload to report, while it answers other requests.
// BENCH_LOGS names a JSON Lines log, with a NAME.tools.json beside it, to repeat in place of made-up runs.
import { createReadStream, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTRPCClient, httpLink } from '@trpc/client';
import { request } from 'undici';
import type { AppRouter } from '../server/routers';
import { acceptInvitation } from '../tests/support/access';
import { BUILT_CLI, spawnServer } from '../tests/support/process';
import { writeOtlp, writeRuns } from './logs/large';
import { percentile, report } from './report';

const BYTES = Number(process.env.BENCH_MB ?? 100) * 1e6;
const CLI = process.env.FORERUN_TEST_CLI ? [process.execPath, process.env.FORERUN_TEST_CLI] : BUILT_CLI;
const projectId = 'default';

const peakMb = (pid: number) => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;

/** How long the main thread, which serves live calls, takes to answer until `done`. */
async function probe(url: string, done: AbortSignal) {
  const samples: number[] = [];
  for (; !done.aborted; await sleep(50)) {
    const began = performance.now();
    await (await fetch(`${url}/api/health`)).text();
    samples.push(performance.now() - began);
  }
  return samples;
}

async function measure(name: string, write: (file: string) => Promise<string>) {
  const folder = mkdtempSync(join(tmpdir(), 'forerun-bench-'));
  const file = join(folder, 'log');
  const tools = await write(file);
  const start = () =>
    spawnServer({ PORT: '0', FORERUN_DATA_DIR: folder, DATABASE_URL: '' }, [...CLI, 'serve', '--no-screens']);
  // A first start also trains the demo, which is no part of an import.
  const first = await start();
  const headers = await acceptInvitation(first.url, /invitation=(\S+)/.exec(first.output())![1]!);
  await sleep(6000);
  await first.stop();
  const server = await start();
  const done = new AbortController();
  try {
    const { imports } = createTRPCClient<AppRouter>({ links: [httpLink({ url: `${server.url}/api/trpc`, headers })] });
    const upload = async (as: string, body: string | ReturnType<typeof createReadStream>) => {
      const answer = await request(`${server.url}/api/imports/${projectId}/files?name=${as}`, {
        method: 'POST',
        headers,
        body,
      });
      const text = await answer.body.text();
      if (answer.statusCode !== 200) throw new Error(text);
    };
    await upload('log.tools.json', tools);
    report(`${name}: the server before`, peakMb(server.pid), 'MB');
    const probing = probe(server.url, done.signal);
    const began = performance.now();
    await upload('log', createReadStream(file));
    report(`${name}: read and stored`, (performance.now() - began) / 1000, 's');
    await imports.assess.mutate({ projectId });
    let state;
    do state = await sleep(400).then(() => imports.overview.query({ projectId }));
    while (state.job && !state.job.error);
    done.abort();
    const { recordings, replayed } = state.latest?.report ?? {};
    if (!replayed) throw new Error(state.job?.error ?? 'Nothing was replayed.');
    report(`${name}: report on ${recordings} runs, ${replayed.runs} played`, (performance.now() - began) / 1000, 's', {
      atMost: 60,
    });
    report(`${name}: the whole server at its peak`, peakMb(server.pid), 'MB', { atMost: 500 });
    const answers = await probing;
    report(`${name}: other requests meanwhile, p99`, percentile(answers, 0.99), 'ms');
  } finally {
    done.abort();
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}

await measure('JSON Lines', (file) => writeRuns(file, BYTES, process.env.BENCH_LOGS));
await measure('One OTLP object', (file) => writeOtlp(file, BYTES));
