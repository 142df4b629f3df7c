// `npm run test:ai-6` runs the AI SDK's tests and types against version 6, which many agents still use.
// It installs that version in a folder of its own, with a copy of the sources.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import tsconfig from '../tsconfig.json' with { type: 'json' };
import { root } from './steps/run.js';

const folder = join(root, 'generated/ai-6');
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, stdio: 'inherit' });

mkdirSync(folder, { recursive: true });
const dependencies = { ai: '6.0.347', '@ai-sdk/openai-compatible': '2.0.92', zod: manifest.devDependencies.zod };
writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', dependencies }));
run('npm', 'install', '--no-audit', '--no-fund', '--loglevel=error');

for (const path of ['engine/src', 'examples', 'tests/adapters', 'vitest.config.ts']) {
  rmSync(join(folder, path), { recursive: true, force: true });
  cpSync(join(root, path), join(folder, path), { recursive: true });
}
run(join(root, 'node_modules/.bin/vitest'), 'run', 'tests/adapters/ai.test.ts');

writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ ...tsconfig, include: ['examples/ai-sdk.ts'] }));
run(join(root, 'node_modules/.bin/tsc'));
