// `npm run test:ai-7` runs the AI SDK's tests and types against version 7, which needs a newer Node than
// the project does. It installs both in a folder of their own, with a copy of the sources.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './steps/run.js';

const folder = join(root, 'generated/ai-7');
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, stdio: 'inherit' });

mkdirSync(folder, { recursive: true });
const { zod } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).devDependencies;
const dependencies = { ai: '7.1.21', '@ai-sdk/openai-compatible': '3.0.103', node: '24', zod };
writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', dependencies }));
run('npm', 'install', '--no-audit', '--no-fund', '--loglevel=error');

for (const path of ['engine/src', 'examples', 'tests/adapters', 'vitest.config.ts']) {
  rmSync(join(folder, path), { recursive: true, force: true });
  cpSync(join(root, path), join(folder, path), { recursive: true });
}
const node = join(folder, 'node_modules/node/bin/node');
run(node, join(root, 'node_modules/vitest/vitest.mjs'), 'run', 'tests/adapters/ai.test.ts');

const tsconfig = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ ...tsconfig, include: ['examples/ai-sdk.ts'] }));
run(node, join(root, 'node_modules/typescript/bin/tsc'));
