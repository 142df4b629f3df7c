// `npm run bench -- [NAME…]` runs each benchmark in a process of its own, so that none inherits another's heap.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const SUFFIX = '.bench.ts';
/** Given room, V8 leaves garbage uncollected, so what fits in a limit shows only under one. */
const FLAGS: Record<string, string[]> = { memory: ['--max-old-space-size=350'] };
const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);
  process.exit(2);
}

for (const name of asked.length ? asked : all) {
  console.log(`\n${name}`);
  const file = join(import.meta.dirname, name + SUFFIX);
  const { status } = spawnSync(process.execPath, [...(FLAGS[name] ?? []), '--expose-gc', '--import', 'tsx', file], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
