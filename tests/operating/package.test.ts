import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import manifest from '../../package.json';
import { useInstalledPackage } from './packed';

// These need the build that `npm test` makes. `npm run test:packages` does real installs, which take minutes.
describe.runIf(process.env.FORERUN_TEST_CLI)('packages', { timeout: 180_000 }, () => {
  it('forerun works from its listed files and its declared dependencies alone', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'forerun-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const path of ['package.json', ...manifest.files]) {
      cpSync(path, join(folder, 'node_modules/forerun', path), { recursive: true });
    }
    for (const name of Object.keys(manifest.dependencies)) {
      symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
    }
    await expect(useInstalledPackage(folder)).resolves.toBeUndefined();
  });

  it('the engine passes publint and attw', () => {
    const folder = mkdtempSync(join(tmpdir(), 'forerun-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const run = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' }).trim();
    const tarball = join(
      folder,
      run('npm', 'pack', '-s', '-w', 'engine', '--ignore-scripts', '--pack-destination', folder),
    );
    expect(() => run('npx', 'publint', '--strict', tarball)).not.toThrow();
    expect(() => run('npx', 'attw', '--profile', 'esm-only', tarball)).not.toThrow();
  });
});
