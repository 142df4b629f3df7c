// A thousand MCP clients at once, each with its own user, session and event stream. Build first.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/client';
import { createDatabase } from '../tests/support/databases';
import { spawnServer } from '../tests/support/process';
import { ALLOWED, connect, script, startConsole } from './gateway/setup';
import { residentMb } from './operating/setup';
import { percentile, report, timeEach } from './report';

const SESSIONS = 1000;
const CALLS = 5;
const THINK_MS = 4000;

/** Times each call, and checks that it got its own answer. */
async function converse(client: Client, index: number) {
  const samples: number[] = [];
  await sleep((THINK_MS * index) / SESSIONS);
  for (let turn = 0; turn < CALLS; turn++) {
    const key = randomUUID();
    const call = async () => {
      const result = await client.callTool({ name: 'rows', arguments: { size: 1000, key } });
      if (!JSON.stringify(result).includes(key)) throw new Error('The answer was for another call.');
    };
    samples.push(...(await timeEach(1, call)));
    await sleep(THINK_MS);
  }
  return samples;
}

const database = await createDatabase();
const upstream = await spawnServer({}, script('upstream', 'http'));
const forerun = await startConsole(database, { kind: 'mcp', url: `${upstream.url}/mcp`, settings: { rows: ALLOWED } });
const clients: Client[] = [];
try {
  for (let index = 0; index < SESSIONS; index++) {
    clients.push(
      await connect(`${forerun.url}/mcp`, { headers: { ...forerun.headers, 'X-Forerun-User': `user-${index}` } }),
    );
  }
  const finished = (await Promise.allSettled(clients.map(converse))).flatMap((run) =>
    run.status === 'fulfilled' ? [run.value] : [],
  );
  report('concurrent sessions with every call answered', finished.length, 'sessions', { atLeast: SESSIONS });
  for (const share of [0.5, 0.99]) {
    report(
      `p${share * 100} of a call, at ${(SESSIONS * 1000) / THINK_MS} calls a second`,
      percentile(finished.flat(), share),
      'ms',
    );
  }
  report("the server's memory", residentMb(forerun.pid), 'MB');
} finally {
  await Promise.all(clients.map((client) => client.close()));
  await Promise.all([forerun.stop(), upstream.stop()]);
  await database.remove();
}
