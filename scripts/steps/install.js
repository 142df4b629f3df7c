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

/** SQLite's driver is compiled for one major version of Node. */
async function sqliteLoads() {
  try {
    const { default: Database } = await import('better-sqlite3');
    new Database(':memory:').close();
    return true;
  } catch {
    return false;
  }
}

export async function install() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Forerun needs Node 20.19 or later, and this is ${process.version}.`);
    return false;
  }
  const quiet = { quiet: true };
  if (!isInstalled())
    return run('Installing packages', 'npm install --include=dev --no-save --no-audit --no-fund', quiet);
  return (await sqliteLoads()) || run(`Building SQLite for Node ${major}`, 'npm rebuild better-sqlite3', quiet);
}
