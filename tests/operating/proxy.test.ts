import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../scripts/steps/postgres.js';
import { findProgram } from '../../scripts/steps/run.js';
import { createDatabase } from '../support/databases';
import { launch } from '../support/process';
import { openShopSite } from './shop-site';
import { eventually, projectId } from './waiting';

const nginx = findProgram(['nginx'], ['/usr/sbin']);

function configFor(port: number, upstream: string) {
  const ours = readFileSync('deploy/nginx.conf', 'utf8')
    .replace('listen 80', `listen 127.0.0.1:${port}`)
    .replace('127.0.0.1:3000', new URL(upstream).host);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  return `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders.join(' ')}\n${ours} }`;
}

it.runIf(nginx)('behind nginx, streams a live session and keeps visitors and other sites out', async () => {
  const database = await createDatabase();
  const site = await openShopSite(database);
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const server = await site.start({ FORERUN_PUBLIC_URL: origin });
  writeFileSync(join(database.dataDir, 'nginx.conf'), configFor(port, server.url));
  const proxy = launch([nginx, '-p', database.dataDir, '-c', 'nginx.conf', '-e', 'stderr'], {});
  onTestFinished(async () => {
    proxy.child.kill();
    await proxy.exited;
    await site.close();
  });
  await eventually(() => fetch(`${origin}/api/health`));
  const ask = (procedure: string, input: object, headers: Record<string, string>) =>
    fetch(`${origin}/api/trpc/${procedure}?input=${encodeURIComponent(JSON.stringify(input))}`, { headers });

  const session = await server.begin('ann');
  const { body } = await ask('sessions.live', { projectId, sessionId: session.id }, { ...server.adminHeaders, origin });
  const stream = body!.pipeThrough(new TextDecoderStream()).getReader();
  async function readUntil(text: string) {
    for (let seen = ''; !seen.includes(text);) {
      const { done, value } = await stream.read();
      expect(done).toBe(false);
      seen += value;
    }
  }
  await readUntil('speculation.launched');
  await session.order();
  await readUntil('speculation.committed');
  await stream.cancel();

  expect((await ask('sessions.list', { projectId: 'demo' }, {})).status).toBe(401);
  expect(
    (await ask('sessions.list', { projectId }, { ...server.adminHeaders, origin: 'https://example.com' })).status,
  ).toBe(403);
});
