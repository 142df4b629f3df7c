import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { packageRoot } from '../../server/paths';
import type { Dialect } from '../../server/store/db';

const envFile = join(packageRoot, '.env.test');
if (existsSync(envFile)) process.loadEnvFile(envFile);

/** A PostgreSQL server on which tests may create databases. `npm test` starts one where it can. */
export const postgresUrl = process.env.FORERUN_TEST_DATABASE_URL || undefined;

export async function runSql(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Record<string, unknown>>(sql)).rows;
  } finally {
    await client.end();
  }
}

/** An empty data folder and, for PostgreSQL, an empty database. `env` holds the settings that point to them. */
export async function createDatabase(dialect: Dialect = 'sqlite', serverUrl = postgresUrl) {
  const dataDir = mkdtempSync(join(tmpdir(), 'forerun-'));
  const name = `forerun_${randomUUID().replaceAll('-', '')}`;
  const server = dialect === 'postgresql' ? serverUrl! : undefined;
  if (server) await runSql(server, `CREATE DATABASE ${name}`);
  const databaseUrl = server && Object.assign(new URL(server), { pathname: name }).href;
  return {
    dataDir,
    databaseUrl,
    env: {
      FORERUN_DATA_DIR: dataDir,
      DATABASE_URL: databaseUrl ?? '',
      PORT: '0',
      HOST: '127.0.0.1',
      FORERUN_LOG_LEVEL: 'warn',
    },
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (server) await runSql(server, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

export type TestDatabase = Awaited<ReturnType<typeof createDatabase>>;
