// `npm run simulate:guards` removes each guard in turn, and fails unless the simulation notices.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'tsdown';
import { GUARDS, remove, SOURCE } from './guards';

const outDir = join(SOURCE, '../../node_modules/.cache/forerun-mutant');
const bundle = (entry: Record<string, string>, plugins = []) =>
  build({
    config: false,
    cwd: join(SOURCE, '..'),
    entry,
    outDir,
    plugins,
    dts: false,
    clean: false,
    logLevel: 'error',
  });

await bundle({ run: join(import.meta.dirname, 'run.ts') });
for (const { guard, edits } of GUARDS.slice(Number(process.argv[2] ?? 0))) {
  const load = (path: string) => {
    const own = edits.filter(([file]) => join(SOURCE, file) === path);
    return own.length
      ? own.reduce((source, [, from, to]) => remove(source, from, to), readFileSync(path, 'utf8'))
      : null;
  };
  await bundle({ engine: join(SOURCE, 'index.ts') }, [{ name: 'remove-guard', load }]);
  const args = [join(outDir, 'run.mjs'), '--engine', join(outDir, 'engine.mjs'), '--seeds', '5000'];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const caught = /^Seed (\d+) broke a promise:\n\s+(.*)/.exec(stdout);
  console.log(caught ? `caught  ${guard}: seed ${caught[1]}, ${caught[2]}` : `MISSED  ${guard}`);
  if (!caught) process.exitCode = 1;
}
