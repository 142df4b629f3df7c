// Coverage through each route in real time, beside the library's with the same text visible. Build first.
// BENCH_LOGS names a .jsonl of timestamped chat recordings whose calls are all reads, with NAME.tools.json beside it.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createEngine } from '@forerun/engine';
import type { Client } from '@modelcontextprotocol/client';
import { createDatabase } from '../tests/support/databases';
import { spawnServer } from '../tests/support/process';
import { play, serveRecorded, withoutText, type Player, type Run } from './gateway/playback';
import { ALLOWED, CLI, connect, openSession, script, startConsole } from './gateway/setup';
import { report } from './report';

const [LEARNED, PLAYED] = [400, 24];
/** Each stdio session is two processes. */
const PROCESSES_AT_ONCE = 6;
/** The first sessions start over this long, and not all in one instant. */
const STAGGER_MS = 12_000;

const logs = process.env.BENCH_LOGS;
if (!logs) {
  console.log('  Set BENCH_LOGS to a file of recordings: skipped.');
  process.exit(0);
}
const toolsFile = logs.replace(/\.jsonl$/, '.tools.json');
const tools = JSON.parse(readFileSync(toolsFile, 'utf8')) as {
  name: string;
  inputSchema: { properties: Record<string, object> };
}[];
const runs = readFileSync(logs, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Run);
const [lessons, sample] = [runs.slice(0, -PLAYED).slice(0, LEARNED), runs.slice(-PLAYED)];
const settings = Object.fromEntries(tools.map(({ name }) => [name, ALLOWED]));
const upstream = await serveRecorded(sample, tools);

async function coverage(open: (run: Run) => Player | Promise<Player>, atOnce = PLAYED) {
  const waiting = [...sample];
  let calls = 0;
  upstream.counts.real = 0;
  const lane = async (_: unknown, index: number) => {
    await sleep((index * STAGGER_MS) / atOnce);
    for (let run; (run = waiting.shift());) await play(run, await open(run)).then((made) => (calls += made));
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  return 100 * (1 - upstream.counts.real / calls);
}

async function inLibrary(learned: Run[], seesText: boolean) {
  const engine = createEngine({
    tools: tools.map((tool) => ({
      ...tool,
      ...ALLOWED,
      handler: (args: Record<string, string>, { speculative }) => upstream.answer(tool.name, args, speculative),
    })),
  });
  await engine.learn(learned.map(({ id, model, messages }) => ({ id, agent: model, messages })));
  const figure = await coverage(({ id, model }) => {
    const session = engine.session({ principal: id, agent: model });
    return {
      observe: (said) => seesText && session.observe(said),
      call: (tool, args) => session.call(tool, args),
      end: () => session.end(),
    };
  });
  report(`the library, ${seesText ? 'with' : 'without'} text`, figure, '%');
  return { atLeast: Number((figure - 5).toFixed(1)) };
}

async function trained(learned: Run[]) {
  const database = await createDatabase();
  const file = join(database.dataDir, 'lessons.jsonl');
  writeFileSync(file, learned.map((run) => JSON.stringify(run)).join('\n'));
  execFileSync(process.execPath, [...CLI.slice(1), 'learn', file, '--tools', toolsFile], {
    env: { ...process.env, ...database.env },
    stdio: 'pipe',
  });
  return database;
}

const overMcp = (client: Client): Player => ({
  call: (name, args) => client.callTool({ name, arguments: args }),
  end: () => client.close(),
});
const naming = ({ id, model = '' }: Run) => ({ 'X-Forerun-User': id, 'X-Forerun-Agent': model });

const withText = await inLibrary(lessons, true);
const spoken = await trained(lessons);
const operations = tools.map(({ name, inputSchema }) => ({
  name,
  path: `/call/${name}`,
  parameters: Object.entries(inputSchema.properties).map(([argument, schema]) => ({ name: argument, schema })),
}));
const api = await startConsole(spoken, { kind: 'http', url: upstream.url, tools: operations, settings });
report(
  'the HTTP API, with text',
  await coverage((run) => openSession(api.url, { ...api.headers, ...naming(run) })).finally(api.stop),
  '%',
  withText,
);

const toolsOnly = await inLibrary(lessons.map(withoutText), false);
const silent = await trained(lessons.map(withoutText));
const server = await spawnServer({}, script('upstream', 'http', upstream.url));
const mcp = await startConsole(silent, { kind: 'mcp', url: `${server.url}/mcp`, settings });
const viaHttp = async (run: Run) =>
  overMcp(await connect(`${mcp.url}/mcp`, { headers: { ...mcp.headers, ...naming(run) } }));
report('/mcp', await coverage(viaHttp).finally(() => Promise.all([mcp.stop(), server.stop()])), '%', toolsOnly);

// Its own model, so that it does not meet runs that it has just learned.
const fresh = await trained(lessons.map(withoutText));
const command = [
  ...CLI,
  'mcp',
  '--speculate',
  Object.keys(settings).join(),
  '--',
  ...script('upstream', 'stdio', upstream.url),
];
report(
  'forerun mcp',
  await coverage(async () => overMcp(await connect(command, { env: fresh.env })), PROCESSES_AT_ONCE),
  '%',
  toolsOnly,
);
await Promise.all([spoken, silent, fresh].map((database) => database.remove()));
