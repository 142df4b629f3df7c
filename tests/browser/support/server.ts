import { once } from 'node:events';
import { createServer } from 'node:http';
import type { BrowserContext } from '@playwright/test';
import { createTRPCClient, httpLink } from '@trpc/client';
import type { Role } from '../../../server/access/roles';
import type { AppRouter } from '../../../server/routers';
import { acceptInvitation } from '../../support/access';
import { createDatabase } from '../../support/databases';
import { BUILT_CLI, launch, spawnServer } from '../../support/process';

/** FORERUN_TEST_CLI points the tests at another build's `cli.js`, such as an installed package's. */
const CLI = process.env.FORERUN_TEST_CLI ? [process.execPath, process.env.FORERUN_TEST_CLI] : BUILT_CLI;

/** `forerun serve` as users run it, on a free port and a new database. */
export async function startConsole(settings: Record<string, string> = {}) {
  const database = await createDatabase('sqlite');
  const env = { ...database.env, ...settings };
  const serve = () => spawnServer(env, [...CLI, 'serve'], database.dataDir);
  let running = await serve();
  const { url } = running;
  env.PORT = new URL(url).port;
  let hasAdmin = false;

  async function cli(...args: string[]) {
    const { code, output } = await launch([...CLI, ...args], env).exited;
    if (code !== 0) throw new Error(output);
    return output;
  }
  const client = (headers = {}) =>
    createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });

  /** Signs in as ROLE@example.com, in `context` if given, and returns an API client for that user. */
  async function signIn(role: Role, context?: BrowserContext): Promise<ReturnType<typeof client>> {
    if (role !== 'admin' && !hasAdmin) await signIn('admin');
    hasAdmin = true;
    const email = `${role}@example.com`;
    const token = /#invitation=(\S+)/.exec(await cli('invite', email, '--role', role))![1]!;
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
    /** Stops the server, and answers in its place as a reverse proxy then would. */
    async stopBehindProxy() {
      await running.stop();
      const refused: string[] = [];
      const proxy = createServer((request, response) => {
        refused.push(request.url!);
        response.writeHead(502, { 'content-type': 'text/html' }).end('<html><h1>502 Bad Gateway</h1></html>');
      });
      await once(proxy.listen(Number(env.PORT), '127.0.0.1').unref(), 'listening');
      return { refused, close: () => proxy.close().closeAllConnections() };
    },
    /** On the same port and data. */
    async restart() {
      await running.stop();
      running = await serve();
    },
    async close() {
      await running.stop();
      await database.remove();
    },
  };
}

export type ConsoleServer = Awaited<ReturnType<typeof startConsole>>;
