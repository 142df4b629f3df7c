// Every endpoint that takes a body, at its limit and past it, several at once, with the heap capped.
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { KB, MB } from '../server/http/body';
import { openShopSite } from '../tests/operating/shop-site';
import { createDatabase } from '../tests/support/databases';
import { BUILT_CLI } from '../tests/support/process';
import { residentMb } from './operating/setup';
import { report } from './report';

const HEAP_MB = 512;
const AT_ONCE = 6;

const site = await openShopSite(await createDatabase(), [...BUILT_CLI, 'serve', '--no-screens']);
const server = await site.start({ NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` });
const json = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const [key, admin] = [server.keyHeaders, server.adminHeaders];
const rpc =
  '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_user","arguments":{"user_id":"a","more":$}}}';

/** `$` is where the bulk goes. */
const ENDPOINTS: [path: string, headers: object, limit: number, body: string][] = [
  ['/api/trpc/policy.edit', admin, 16 * MB, '{"projectId":"default","settings":{"transitions":$}}'],
  ['/api/trpc/access.openInvitation', { forwarded: 'for=unknown' }, 64 * KB, '{"token":$}'],
  ['/api/auth/sign-in/email', {}, 16 * KB, '{"email":$}'],
  ['/v1/sessions/s/call', key, 8 * MB, '{"tool":"get_user","arguments":{"user_id":"a","more":$}}'],
  ['/v1/sessions/s/observe', key, 8 * MB, '{"role":"user","content":$}'],
  ['/v1/changes', key, 8 * MB, '{"entities":$}'],
  ['/mcp', key, 8 * MB, rpc],
  ['/v1/link/events', key, 8 * MB, '{"batchId":"b","events":$}'],
  ['/v1/link/presence', key, 8 * MB, '{"id":"e","name":"e","dropped":0,"health":[],"tools":$}'],
  ['/v1/traces', key, 16 * MB, '{"resourceSpans":$}'],
];

function bulksOf(bytes: number) {
  const list = (count: number) => `[${'{},'.repeat(count)}0]`;
  const depth = Math.min(200_000, bytes / 2);
  return {
    text: `"${'word '.repeat(bytes / 5)}"`,
    'many values': list(Math.min(240_000, bytes / 3)),
    'too many values': list(bytes / 3),
    nesting: '['.repeat(depth) + ']'.repeat(depth),
  };
}

let [faults, slowestRefusalMs] = [0, 0];
const peakMb = () => residentMb(server.pid, 'VmHWM');

async function post(path: string, headers: object, body: Buffer<ArrayBuffer>) {
  const response = await fetch(server.url + path, { method: 'POST', headers: { ...json, ...headers }, body });
  await response.arrayBuffer();
  if (response.status === 500) faults++;
  return response.status;
}

try {
  for (const [path, headers, limit, template] of ENDPOINTS) {
    const began = performance.now();
    if ((await post(path, headers, Buffer.alloc(limit + 1, ' '))) !== 413) faults++;
    slowestRefusalMs = Math.max(slowestRefusalMs, performance.now() - began);
    const answers: string[] = [];
    for (const [shape, bulk] of Object.entries(bulksOf(limit - KB))) {
      const body = Buffer.from(template.replace('$', bulk));
      const statuses = await Promise.all(Array.from({ length: AT_ONCE }, () => post(path, headers, body)));
      answers.push(`${shape} ${[...new Set(statuses)].sort().join('/')}`);
    }
    console.log(`  ${path}: ${answers.join(', ')} (peak so far ${Math.round(peakMb())} MB)`);
  }

  const inflating = gzipSync(Buffer.alloc(600 * MB, ' '));
  if ((await post('/v1/traces', { ...key, 'content-encoding': 'gzip' }, inflating)) !== 413) faults++;
  console.log(
    `  an upload that inflates to 600 MB: ${await post('/api/imports/default/files?name=a.gz', admin, inflating)}`,
  );
  await sleep(500);
  await (await server.begin('ann')).order();
  report('answers of 500, or not 413 past a limit', faults, '', { atMost: 0 });
  report('slowest refusal of a body past its limit', slowestRefusalMs, 'ms', { atMost: 1000 });
  report(`peak memory with a heap of ${HEAP_MB} MB`, peakMb(), 'MB', { atMost: 2 * HEAP_MB });
} catch (error) {
  console.error(server.output().slice(-3000));
  throw error;
} finally {
  await site.close();
}
