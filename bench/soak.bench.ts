// The built console under steady traffic, learning online, with retention at work and someone watching.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sqliteFile } from '../server/store/sqlite';
import { openShopSite } from '../tests/operating/shop-site';
import { createDatabase } from '../tests/support/databases';
import { BUILT_CLI } from '../tests/support/process';
import { residentMb } from './operating/setup';
import { percentile, report } from './report';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 20);
const SESSIONS_PER_SECOND = 10;
const projectId = 'default';

const database = await createDatabase();
const site = await openShopSite(database, [...BUILT_CLI, 'serve']);
const server = await site.start({ FORERUN_RETENTION_MB: '10' });
await server.trpc.policy.edit.mutate({ projectId, settings: { learnOnline: true, sessionIdleMs: 30_000 } });
const seen = { sessions: 0, failures: 0, memory: [] as number[], disk: [] as number[] };

/** Some agents write, some never ask for what was guessed, and some leave without ending their session. */
async function visit(number: number) {
  const session = await server.begin(`user_${number}`);
  await sleep(300);
  if (number % 50 === 0) await server.call(session.id, 'cancel_order', session.found);
  if (number % 20 !== 1 && (await session.order()).order_id !== session.found.order_id)
    throw new Error('A wrong order.');
  if (number % 7) await session.end();
}

async function watch() {
  seen.memory.push(residentMb(server.pid));
  seen.disk.push(statSync(sqliteFile(database.dataDir)).size / 2 ** 20);
  await server.trpc.stats.overview.query({ projectId });
  await server.trpc.sessions.list.query({ projectId });
  await (await fetch(`${server.url}/overview`)).text();
}

const fail = (error: unknown) => seen.failures++ < 5 && console.error(error);
const timers = [
  setInterval(() => void visit(seen.sessions++).catch(fail), 1000 / SESSIONS_PER_SECOND),
  setInterval(() => void watch().catch(fail), 5000),
];
await sleep(MINUTES * 60_000);
timers.forEach(clearInterval);
await sleep(2000);

const byQuarter = (samples: number[]) =>
  [0, 1, 2, 3].map((part) =>
    percentile(samples.slice((part * samples.length) / 4, ((part + 1) * samples.length) / 4), 0.5),
  );
const memory = byQuarter(seen.memory);
report(`sessions in ${MINUTES} minutes`, seen.sessions, '');
console.log(`  median memory by quarter: ${memory.map(Math.round).join(', ')} MB`);
console.log(`  median database size by quarter: ${byQuarter(seen.disk).map(Math.round).join(', ')} MB`);
report('growth in memory, second quarter to last', (memory[3]! / memory[1]! - 1) * 100, '%', { atMost: 5 });
report('failed requests and dropped events', seen.failures + (await server.health()).droppedEvents, '', { atMost: 0 });
await site.close();
