import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { BrowserContext } from '@playwright/test';
import { createTRPCClient, httpLink } from '@trpc/client';
import type { Role } from '../../../server/access/roles';
import type { AppRouter } from '../../../server/routers';
import { acceptInvitation } from '../../support/access';

/** The built command, or that of an installed package. */
const CLI = process.env.FORERUN_TEST_CLI ?? join(import.meta.dirname, '../../../dist/cli.js');

async function serve(env: NodeJS.ProcessEnv, cwd: string) {
  const child = spawn(process.execPath, [CLI, 'serve'], { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    const read = (text: string) => {
      output += text;
      const address = /ready at (\S+)\s/.exec(output)?.[1];
      if (address) resolve(address);
    };
    child.stdout.setEncoding('utf8').on('data', read);
    child.stderr.setEncoding('utf8').on('data', read);
    void exited.then(() => reject(new Error(`The server did not start:\n${output}`)));
  });
  const stop = async () => {
    child.kill();
    await exited;
  };
  return { url, output: () => output, stop };
}

/** `forerun serve` as users run it, on a free port. Unless `settings` names a data folder, it has a new one. */
export async function startConsole(settings: Record<string, string> = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'forerun-browser-'));
  const env = {
    PATH: process.env.PATH,
    NODE_ENV: 'production' as const,
    PORT: '0',
    FORERUN_DATA_DIR: folder,
    ...settings,
  };
  let running = await serve(env, folder);
  const { url } = running;
  env.PORT = new URL(url).port;
  let hasAdmin = false;

  const cli = async (...args: string[]) =>
    (await promisify(execFile)(process.execPath, [CLI, ...args], { env, cwd: folder })).stdout;
  const client = (headers = {}) =>
    createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });

  /** Signs in as ROLE@example.com, in `context` if given, and returns an API client for that user. */
  async function signIn(role: Role, context?: BrowserContext): Promise<ReturnType<typeof client>> {
    if (role !== 'admin' && !hasAdmin) await signIn('admin');
    hasAdmin = true;
    const email = `${role}@example.com`;
    const token = /[\w-]+$/.exec((await cli('invite', email, '--role', role)).trim())![0];
    const headers = await acceptInvitation(url, token, email);
    const [name = '', ...value] = headers.cookie.split('=');
    await context?.addCookies([{ name, value: value.join('='), url }]);
    return client(headers);
  }

  return {
    url,
    cli,
    signIn,
    /** The API, as a signed-out visitor. */
    trpc: client(),
    output: () => running.output(),
    stop: () => running.stop(),
    /** On the same port and data. */
    async restart() {
      await running.stop();
      running = await serve(env, folder);
    },
    async close() {
      await running.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export type ConsoleServer = Awaited<ReturnType<typeof startConsole>>;
