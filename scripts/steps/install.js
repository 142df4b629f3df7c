import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.js';

const packagesIn = (lockfile) =>
  existsSync(join(root, lockfile)) ? JSON.parse(readFileSync(join(root, lockfile), 'utf8')).packages : {};

/** npm keeps a lockfile of what it has really installed, whoever asked it to. */
function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional, devOptional, peer }]) =>
      !path || (installed[path] ? installed[path].version === version : optional || devOptional || peer),
  );
}

export async function install() {
  if (parseInt(process.versions.node) < 26) {
    console.error(`Forerun needs Node 26 or later, and this is ${process.version}.`);
    return false;
  }
  if (isInstalled()) return true;
  return run('Installing packages', 'npm install --include=dev --no-save --no-audit --no-fund', { quiet: true });
}
