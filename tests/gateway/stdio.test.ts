import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createDatabase } from '../support';
import { SOURCE_CLI } from '../support/process';
import { connect, folderWith, SHOP_COMMAND } from './support';

async function newData() {
  const database = await createDatabase();
  onTestFinished(database.remove);
  return database.env;
}

/** Runs `forerun mcp` with all its input at once, as a shell's pipe would. */
async function pipeThrough(args: string[], input: string, env?: object) {
  const child = spawn(SOURCE_CLI[0], [...SOURCE_CLI.slice(1), 'mcp', ...args], {
    env: { ...process.env, ...(await newData()), ...env },
  });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { stdout, stderr, code };
}

const lines = (...messages: object[]) =>
  messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('');
const VISIT = lines(
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/call', params: { name: 'get_user', arguments: { user_id: 'ann' } } },
);

it('learns as it goes, and keeps what it learned', async () => {
  const env = await newData();
  const [command, ...args] = [...SOURCE_CLI, 'mcp', '--speculate', 'get_user,get_order', '--', ...SHOP_COMMAND];
  let users = 1000;
  // Seven pairs of calls are less than an instalment, so the second process cannot have learned it anew.
  for (const most of [Infinity, 7]) {
    const { client, call } = await connect(new StdioClientTransport({ command, args, env }), 'legacy');
    const first = users;
    await vi.waitFor(
      async () => {
        const order = await call('get_user', { user_id: `U-${++users}` });
        await sleep(100);
        expect(await call('get_order', order)).toMatchObject({ early: true });
      },
      { timeout: 45_000, interval: most === Infinity ? 10 : 3000 },
    );
    expect(users - first).toBeLessThanOrEqual(most);
    await client.close();
  }
}, 120_000);

it('changes not a byte of what it does not understand', async () => {
  const input =
    'not JSON\r\n[{"method":"a"} , {"method":"b"}]\n{ "method": "x", "params": { "id": 9007199254740993, "rate": 1.0 } }\n';
  expect(await pipeThrough(['--', process.execPath, '-e', 'process.stdin.pipe(process.stdout)'], input)).toMatchObject({
    stdout: input,
    code: 0,
  });
});

it('answers the calls that came before the end of its input, and names a tool that does not exist', async () => {
  const { stdout, stderr } = await pipeThrough(['--speculate', 'get_users', '--', ...SHOP_COMMAND], VISIT);
  expect(stdout).toContain('order-of-ann');
  expect(stderr).toContain('--speculate names get_users');
});

it("leaves alone the database that its server's environment names", async () => {
  const reached = vi.fn();
  const database = createServer((socket) => reached(socket.destroy()));
  await once(database.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void database.close());
  const DATABASE_URL = `postgres://erp@127.0.0.1:${(database.address() as AddressInfo).port}/erp`;
  const { stderr } = await pipeThrough(['--', ...SHOP_COMMAND], VISIT, { DATABASE_URL, PORT: 'any' });
  expect(stderr).not.toContain('could not start');
  expect(reached).not.toHaveBeenCalled();
});

it('passes calls through when it cannot open its store', async () => {
  const FORERUN_DATA_DIR = `${folderWith({ file: '' })}/file/data`;
  const { stdout, stderr } = await pipeThrough(['--', ...SHOP_COMMAND], VISIT, { FORERUN_DATA_DIR });
  expect(stdout).toContain('order-of-ann');
  expect(stderr).toContain('Calls pass straight through');
});

it('ends as its server does, and says when there is no such command', async () => {
  expect(await pipeThrough(['--', process.execPath, '-e', 'process.exit(3)'], '')).toMatchObject({ code: 3 });
  expect(await pipeThrough(['--', 'no-such-command'], VISIT)).toMatchObject({
    code: 127,
    stderr: expect.stringContaining('Cannot run "no-such-command"'),
  });
});
