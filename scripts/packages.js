// Installs the packages as users do, each in an empty folder, and uses them. It needs the registry, and takes minutes.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { useInstalledPackage } from '../tests/operating/packed';
import { root } from './steps/run.js';

const scratch = mkdtempSync(join(tmpdir(), 'forerun-packages-'));
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const pack = (...args) =>
  join(
    scratch,
    run(root, 'npm', 'pack', '-s', '--pack-destination', scratch, ...args)
      .trim()
      .split('\n')
      .at(-1),
  );

function install(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const began = Date.now();
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', source);
  console.log(`${name}: installed in ${Math.round((Date.now() - began) / 1000)} s`);
  return folder;
}

const USE_ENGINE = `import { createEngine } from '@forerun/engine';
const session = createEngine({ tools: [{ name: 'ping', handler: () => 'pong' }] }).session({ id: 'one' });
console.log(await session.call('ping', {}));`;

const checks = {
  engine() {
    // A fresh clone has no build, and packing must make one.
    rmSync(join(root, 'engine/dist'), { recursive: true, force: true });
    const folder = install('engine', pack('-w', 'engine'));
    for (const name of ['next', 'react', '@prisma']) assert.ok(!existsSync(join(folder, 'node_modules', name)), name);
    writeFileSync(join(folder, 'use.ts'), USE_ENGINE);
    run(
      folder,
      join(root, 'node_modules/.bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'esnext',
      'use.ts',
    );
    assert.equal(run(folder, process.execPath, 'use.js'), 'pong\n');
  },
  tarball: () => useInstalledPackage(install('tarball', pack())),
  git: () => useInstalledPackage(install('git', `git+${pathToFileURL(root).href}`)),
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks)) {
    await checks[name]();
    console.log(`${name}: works on Node ${process.version}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
