// Stores a little of everything with this version, on both databases, for later versions to open.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import manifest from '../package.json' with { type: 'json' };
import { openRuntime } from '../server/runtime';
import { startServer } from '../server/http';
import { readSettings } from '../server/settings';
import { backUp } from '../server/store/backup';
import { sqliteFile } from '../server/store/sqlite';
import { createKey, signIn } from '../tests/support/access';
import { createDatabase } from '../tests/support/databases';
import { createShop, visitShop } from '../tests/support/shop';
import { postgresFolder, startPostgres } from './steps/postgres.js';

async function fill(settings) {
  const server = await startServer({ settings, pages: false });
  await signIn(server);
  await createKey(server, ['gateway']);
  await server.services.demo.trained;
  await server.runtime.project('demo').forgetModel();
  await server.close();

  const runtime = await openRuntime(settings);
  const project = runtime.project('default');
  await project.setTools('shop', createShop().tools);
  await runtime.store.policy.edit('default', { actor: 'admin@example.com' }, { threshold: 0.7 });
  for (let visit = 0; visit < 40; visit++) await visitShop(project.engine, `user_${visit}`, () => sleep(5));
  await project.learnNow();
  await runtime.close();
}

function dump({ dataDir, databaseUrl }) {
  if (databaseUrl) {
    const sql = execFileSync(join(postgresFolder, 'pg_dump'), ['--inserts', '--no-owner', databaseUrl], {
      maxBuffer: 2 ** 28,
    });
    // Lines that begin with a backslash are for psql alone.
    return String(sql).replaceAll(/^\\(un)?restrict .*$/gm, '');
  }
  backUp(dataDir, join(dataDir, 'backup'));
  return readFileSync(sqliteFile(join(dataDir, 'backup')));
}

const folder = join(import.meta.dirname, '../tests/operating/fixtures', manifest.version);
mkdirSync(folder, { recursive: true });
const postgres = await startPostgres();
try {
  for (const dialect of ['sqlite', 'postgresql']) {
    const database = await createDatabase(dialect, postgres.url);
    await fill(readSettings(database.env));
    writeFileSync(join(folder, `${dialect}.gz`), gzipSync(dump(database), { level: 9 }));
    await database.remove();
  }
} finally {
  await postgres.remove();
}
