// What a miss costs through each gateway, beside a direct call and a bare relay. Build first.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/client';
import { createDatabase } from '../tests/support/databases';
import { spawnServer } from '../tests/support/process';
import { ALLOWED, CLI, connect, openSession, script, send, startConsole } from './gateway/setup';
import { percentile, report, timeEach } from './report';

type Call = (args: { size: number; key: string }) => Promise<unknown>;

/** The pause stands in for the model, which takes a hundred times longer. */
const SIZES = [
  { label: '1 kB', size: 1000, warmUp: 300, rounds: 300, pauseMs: 5 },
  { label: '1 MB', size: 1_000_000, warmUp: 10, rounds: 40, pauseMs: 40 },
];

/** The three take turns, so that whatever else the machine does falls on all alike. */
async function compare(route: string, calls: [direct: Call, bare: Call, forerun: Call]) {
  for (const { label, size, warmUp, rounds, pauseMs } of SIZES) {
    const samples: number[][] = [[], [], []];
    for (let round = -warmUp; round < rounds; round++) {
      for (const [index, call] of calls.entries()) {
        const taken = await timeEach(1, () => call({ size, key: randomUUID() }));
        if (round < 0) continue;
        samples[index]?.push(...taken);
        await sleep(pauseMs);
      }
    }
    const [direct = NaN, bare = NaN, forerun = NaN] = samples.map((each) => percentile(each, 0.5));
    const what = `${route}, ${label} (p50: direct ${direct.toFixed(2)}, bare relay ${bare.toFixed(2)}, Forerun ${forerun.toFixed(2)} ms)`;
    if (size < 10_000) report(what, forerun - direct, 'ms more than direct', { atMost: 2 });
    else report(what, forerun / bare, 'times the bare relay', { atMost: 2 });
  }
}

async function compareClients(route: string, clients: [Client, Client, Client]) {
  const callOf =
    (client: Client): Call =>
    (args) =>
      client.callTool({ name: 'rows', arguments: args });
  await compare(route, [callOf(clients[0]), callOf(clients[1]), callOf(clients[2])]);
  await Promise.all(clients.map((client) => client.close()));
}

const database = await createDatabase();
const { env } = database;
const server = script('upstream', 'stdio');
const gateway = [...CLI, 'mcp', '--speculate', 'rows', '--', ...server];
const upstream = await spawnServer({}, script('upstream', 'http'));
const bare = await spawnServer({}, script('bare-relay', upstream.url));
const settings = { rows: ALLOWED };

async function withConsole(
  connector: object,
  measure: (url: string, headers: Record<string, string>) => Promise<void>,
) {
  const forerun = await startConsole(database, { ...connector, settings });
  await measure(forerun.url, forerun.headers).finally(() => forerun.stop());
}

try {
  const lags: number[] = [];
  for (let round = 0; round < 7; round++) {
    const clients: Client[] = [];
    const [direct = NaN, through = NaN] = await timeEach(2, async (turn) =>
      clients.push(await connect(turn ? gateway : server, { env })),
    );
    lags.push(through - direct);
    for (const client of clients) await client.close();
  }
  report('forerun mcp lists its tools, after its upstream alone (median of 7)', percentile(lags, 0.5), 'ms', {
    atMost: 400,
  });

  await compareClients('forerun mcp', [
    await connect(server),
    await connect(script('bare-relay', ...server)),
    await connect(gateway, { env }),
  ]);

  await withConsole({ kind: 'mcp', url: `${upstream.url}/mcp` }, async (url, key) => {
    for (const stateless of [false, true]) {
      const headers = { ...key, 'X-Forerun-Session': randomUUID() };
      const at = (base: string) => connect(`${base}/mcp`, { headers, stateless });
      await compareClients(`/mcp, ${stateless ? '2026-07-28' : '2025-11-25'}`, [
        await at(upstream.url),
        await at(bare.url),
        await at(url),
      ]);
    }
  });

  const tools = [
    { name: 'rows', path: '/rows/{size}/{key}', parameters: [{ name: 'size', schema: { type: 'integer' } }] },
  ];
  await withConsole({ kind: 'http', url: upstream.url, tools }, async (url, headers) => {
    const session = await openSession(url, headers);
    const get =
      (base: string): Call =>
      ({ size, key }) =>
        send('GET', `${base}/rows/${size}/${key}`);
    await compare('HTTP API', [
      get(upstream.url),
      get(bare.url),
      async (args) => JSON.parse(await session.call('rows', args)) as unknown,
    ]);
  });
} finally {
  await Promise.all([upstream.stop(), bare.stop()]);
  await database.remove();
}
