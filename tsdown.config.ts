import { existsSync, readdirSync } from 'node:fs';
import { defineConfig } from 'tsdown';
import { licenses } from './scripts/licenses.js';

const workers = readdirSync('server')
  .map((name) => [`${name}-worker`, `server/${name}/worker.ts`] as const)
  .filter(([, path]) => existsSync(path));

export default defineConfig({
  entry: { cli: 'server/cli/main.ts', ...Object.fromEntries(workers) },
  // All but the native driver is bundled. Loading packages file by file doubles the start, and costs 70 MB.
  deps: { onlyBundle: false, alwaysBundle: [/./], neverBundle: ['better-sqlite3', 'pg-native'] },
  // Names stay, for stack traces.
  minify: { mangle: false, codegen: { removeWhitespace: false } },
  plugins: [licenses()],
  fixedExtension: false,
  dts: false,
  logLevel: 'warn',
});
