import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { request, type Dispatcher } from 'undici';
import { openStore } from '../../server/store';
import type { TestDatabase } from '../../tests/support/databases';
import { BUILT_CLI, spawnServer } from '../../tests/support/process';

export const CLI = process.env.FORERUN_TEST_CLI ? [process.execPath, process.env.FORERUN_TEST_CLI] : BUILT_CLI;
export const ALLOWED = { readOnly: true, allowSpeculative: true };
export const script = (name: string, ...args: string[]) => [
  process.execPath,
  join(import.meta.dirname, `${name}.mjs`),
  ...args,
];

type Headers = Record<string, string>;

/** The built console with one connector, and the headers of a key for it. */
export async function startConsole(database: TestDatabase, connector: object) {
  const { store, close } = await openStore(database);
  const { secret } = await store.access.createKey(
    { projectId: 'default', name: 'bench', scopes: ['gateway'] },
    'bench',
  );
  await close();
  const FORERUN_CONFIG = join(database.dataDir, 'config.json');
  writeFileSync(FORERUN_CONFIG, JSON.stringify({ connectors: [{ name: 'upstream', ...connector }] }));
  const server = await spawnServer({ ...database.env, FORERUN_CONFIG }, [...CLI, 'serve', '--no-screens']);
  return { ...server, headers: { authorization: `Bearer ${secret}` } };
}

/** The official client, connected to an address or a command. */
export async function connect(
  target: string | string[],
  options: { headers?: Headers; env?: Headers; stateless?: boolean } = {},
) {
  const { headers, env, stateless } = options;
  const client = new Client(
    { name: 'bench', version: '1' },
    { versionNegotiation: { mode: stateless ? 'auto' : 'legacy' } },
  );
  await client.connect(
    typeof target === 'string'
      ? new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers } })
      : new StdioClientTransport({ command: target[0] ?? '', args: target.slice(1), env }),
  );
  await client.listTools();
  return client;
}

export async function send<Answer>(method: Dispatcher.HttpMethod, url: string, headers?: Headers, body?: object) {
  const response = await request(url, { method, headers, body: JSON.stringify(body) });
  const text = await response.body.text();
  if (response.statusCode >= 300) throw new Error(`${url} answered ${response.statusCode}: ${text}`);
  return JSON.parse(text || 'null') as Answer;
}

export async function openSession(url: string, headers: Headers) {
  const session = `${url}/v1/sessions/${(await send<{ id: string }>('POST', `${url}/v1/sessions`, headers)).id}`;
  return {
    observe: (observation: object) => send('POST', `${session}/observe`, headers, observation),
    call: async (tool: string, args: unknown) =>
      (await send<{ result: string }>('POST', `${session}/call`, headers, { tool, arguments: args })).result,
    end: () => send('DELETE', session, headers),
  };
}
