import { existsSync, readdirSync } from 'node:fs';
import { defineConfig } from 'tsdown';

const workers = readdirSync('server')
  .map((name) => [`${name}-worker`, `server/${name}/worker.ts`] as const)
  .filter(([, path]) => existsSync(path));

// The engine is bundled in, from its source. Packages named in `dependencies` stay outside.
export default defineConfig({
  entry: { cli: 'server/cli/main.ts', ...Object.fromEntries(workers) },
  fixedExtension: false,
  dts: false,
  sourcemap: false,
  logLevel: 'warn',
  deps: { onlyBundle: false },
});
