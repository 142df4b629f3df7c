// `npm run db:schema -- NAME` adds a migration for the schema's changes. With no name, it rewrites the newest one.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { migrationsFolder, readMigrations } from '../server/store/migrations';
import { createDatabase, postgresUrl } from '../tests/support/databases';
import { missingSql } from './schema/diff.js';
import { DIALECTS } from './schema/files.js';
import { postgresFolder, startPostgres } from './steps/postgres.js';

if (!postgresUrl && !postgresFolder) {
  console.error('A migration is written for both databases. Install PostgreSQL, or set FORERUN_TEST_DATABASE_URL.');
  process.exit(1);
}
const postgres = postgresUrl ? undefined : await startPostgres();
const [name] = process.argv.slice(2);

try {
  for (const dialect of DIALECTS) {
    const earlier = readMigrations(dialect);
    const file = name ? `${String(earlier.length + 1).padStart(4, '0')}-${name}.sql` : earlier.pop().name;
    const scratch = await createDatabase(dialect, postgres?.url);
    const sql = await missingSql(dialect, earlier, scratch).finally(scratch.remove);
    writeFileSync(join(migrationsFolder(dialect), file), sql);
    console.log(`Wrote prisma/migrations/${dialect}/${file}`);
  }
} finally {
  await postgres?.remove();
}
