import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { postgresFolder, startPostgres } from './steps/postgres.js';
import { findChromium, findProgram, root, run } from './steps/run.js';

await import('./build.js');
if (existsSync(join(root, '.env.test'))) process.loadEnvFile(join(root, '.env.test'));
process.env.FORERUN_TEST_CLI = join(root, 'dist/cli.js');

async function ensureChromium() {
  if (findChromium()) return true;
  if (process.getuid?.() === 0 && findProgram(['apt-get'])) {
    await run('Installing Chromium', 'apt-get update && apt-get install -y --no-install-recommends chromium', {
      quiet: true,
    });
  }
  return Boolean(findChromium()) || run("Installing Playwright's Chromium", 'playwright install chromium');
}

const postgres = !process.env.FORERUN_TEST_DATABASE_URL && postgresFolder ? await startPostgres() : undefined;
if (postgres) process.env.FORERUN_TEST_DATABASE_URL = postgres.url;
// Ctrl-C reaches the running check too, which then fails, and the server above is removed.
let interrupted = false;
process.on('SIGINT', () => (interrupted = true));

const checks = {
  lint: () => run('Lint', 'eslint --max-warnings 0 .'),
  types: () => run('Types', 'tsc'),
  unit: () => run('Unit and integration tests', 'vitest run'),
  browser: async () => (await ensureChromium()) && run('Browser tests', 'playwright test'),
};
const failed = [];
for (const [name, check] of Object.entries(checks)) if (interrupted || !(await check())) failed.push(name);
await postgres?.remove();

const skipped = [
  !process.env.FORERUN_TEST_DATABASE_URL &&
    'every suite "on PostgreSQL", and those of several instances: install PostgreSQL, or set FORERUN_TEST_DATABASE_URL',
  !postgresFolder && "PostgreSQL's restart and backup: its programs are not installed",
  !findProgram(['nginx'], ['/usr/sbin']) && 'the reverse proxy: nginx is not installed',
  !findProgram(['prometheus']) && 'the Prometheus scrape: it is not installed',
];
for (const what of skipped.filter(Boolean)) console.error(`Skipped the tests of ${what}.`);
console.error(failed.length ? `Failed: ${failed.join(', ')}.` : 'All checks passed.');
process.exit(failed.length ? 1 : 0);
