import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../server/paths';

export const DIALECTS = ['sqlite', 'postgresql'];

/** The schema's files, as they read for `dialect`. */
export function schemaFiles(dialect) {
  const folder = join(packageRoot, 'prisma/schema');
  return readdirSync(folder)
    .filter((path) => path.endsWith('.prisma'))
    .map((path) => ({
      path,
      content: readFileSync(join(folder, path), 'utf8')
        .replace('provider = "sqlite"', `provider = "${dialect}"`)
        .replace('../../server/store/generated/sqlite', `../${dialect}`),
    }));
}
