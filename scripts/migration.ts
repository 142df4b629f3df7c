import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../server/paths';
import { missingSql } from './schema/diff';
import { DIALECTS } from './schema/files';

for (const dialect of DIALECTS) {
  const folder = join(packageRoot, 'prisma/migrations', dialect);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '0001-initial.sql'), await missingSql(dialect));
}
