import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { packageRoot } from '../../server/paths';
import { launch, spawnServer } from '../support/process';

function recording(number: number) {
  const call = { id: 'c', type: 'function', function: { name: 'get_user', arguments: `{"user_id":"user_${number}"}` } };
  const messages = [
    { role: 'user', content: `I am user_${number}.` },
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: 'c', content: '{}' },
  ];
  return JSON.stringify({ id: `run-${number}`, messages });
}

/** Uses `serve`, `replay` and `mcp` of the package installed in `folder`, which also stands in for the user's home. */
export async function useInstalledPackage(folder: string, node = process.execPath) {
  const installed = join(folder, 'node_modules/forerun');
  const forerun = [node, join(installed, 'dist/cli.js')];
  const env = { HOME: folder, USERPROFILE: folder, PORT: '0', FORERUN_DATA_DIR: '', DATABASE_URL: '' };
  const filesBefore = readdirSync(installed, { recursive: true });

  const server = await spawnServer(env, [...forerun, 'serve'], folder);
  try {
    const page = await (await fetch(`${server.url}/sessions`)).text();
    assert.equal((await fetch(server.url + /\/_next\/static\/[^"]+\.js/.exec(page)![0])).status, 200);
    assert.match(await (await fetch(`${server.url}/api/health`)).text(), /"status":"ok"/);

    writeFileSync(join(folder, 'runs.jsonl'), Array.from({ length: 30 }, (_, number) => recording(number)).join('\n'));
    const { code, output } = await launch([...forerun, 'replay', 'runs.jsonl', '--json'], env, folder).exited;
    assert.equal(code, 0, output);
    assert.match(output, /"recordings": ?\d+/);

    const upstream = [
      node,
      join(packageRoot, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js'),
      folder,
    ];
    const args = [...forerun.slice(1), 'mcp', '--speculate', 'read_text_file', '--', ...upstream];
    const client = new Client({ name: 'package-check', version: '1' });
    await client.connect(new StdioClientTransport({ command: node, args, env, cwd: folder, stderr: 'ignore' }));
    const read = client.callTool({ name: 'read_text_file', arguments: { path: join(folder, 'runs.jsonl') } });
    assert.match(JSON.stringify(await read.finally(() => client.close())), /I am user_29/);
  } finally {
    await server.stop();
  }
  assert.ok(existsSync(join(folder, '.forerun/forerun.db')));
  assert.deepEqual(readdirSync(installed, { recursive: true }), filesBefore);
}
