// Generates a Prisma client for each database.
import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '../server/paths';
import { DIALECTS, schemaFiles } from './schema/files.js';

const prisma = join(packageRoot, 'node_modules/prisma/build/index.js');

await Promise.all(
  DIALECTS.map(async (dialect) => {
    const folder = join(packageRoot, 'server/store/generated', `${dialect}-schema`);
    mkdirSync(folder, { recursive: true });
    try {
      for (const { path, content } of schemaFiles(dialect)) writeFileSync(join(folder, path), content);
      await promisify(execFile)(process.execPath, [prisma, 'generate', '--schema', folder], {
        cwd: packageRoot,
        env: { ...process.env, CHECKPOINT_DISABLE: '1' },
      });
    } finally {
      rmSync(folder, { recursive: true });
    }
  }),
);
