import { createTRPCClient, httpLink } from '@trpc/client';
import { describe } from 'vitest';
import type { AppRouter } from '../../server/routers';
import { readSettings, type Env } from '../../server/settings';
import { openDb, type Dialect } from '../../server/store/db';
import { signIn } from './access';
import { createDatabase, postgresUrl, type TestDatabase } from './databases';

export { createDatabase, postgresUrl, runSql, type TestDatabase } from './databases';

/** Runs a suite on SQLite and on PostgreSQL. */
export function describeDatabases(name: string, suite: (dialect: Dialect) => void) {
  describe(`${name} on SQLite`, () => suite('sqlite'));
  describe.skipIf(!postgresUrl)(`${name} on PostgreSQL`, () => suite('postgresql'));
}

/** A migrated, empty `Db` in this thread, for a store module's tests. Closing it removes it. */
export async function openTestDb(dialect: Dialect = 'sqlite') {
  const database = await createDatabase(dialect);
  const db = await openDb(database);
  return { ...db, close: () => db.close().finally(database.remove) };
}

export interface TestOptions {
  dialect?: Dialect;
  /** To restart on, or to share between instances. It is the caller's to remove. */
  database?: TestDatabase;
  env?: Env;
}

async function prepare({ dialect, database, env }: TestOptions) {
  const used = database ?? (await createDatabase(dialect));
  return { settings: readSettings({ ...used.env, ...env }), tidy: async () => database ?? (await used.remove()) };
}

/** The store's thread and the projects, with no HTTP and no demo. */
export async function openTestRuntime(options: TestOptions = {}) {
  const { settings, tidy } = await prepare(options);
  const runtime = await (await import('../../server/runtime')).openRuntime(settings);
  return { ...runtime, close: () => runtime.close().finally(tidy) };
}

type Headers = Record<string, string>;

export const trpcClient = (url: string, headers: Headers | (() => Promise<Headers>) = {}) =>
  createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });

/** The whole server but its screens, on a free loopback port. `trpc` is signed in as an admin. */
export async function startTestServer(options: TestOptions = {}) {
  const { settings, tidy } = await prepare(options);
  const server = await (await import('../../server/http')).startServer({ settings, pages: false });
  let admin: Promise<Headers> | undefined;
  const adminHeaders = () => (admin ??= signIn(server));
  return {
    ...server,
    adminHeaders,
    trpc: trpcClient(server.url, adminHeaders),
    close: () => server.close().finally(tidy),
  };
}
