import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const source = (path: string) => join(import.meta.dirname, path);

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@forerun\/engine$/, replacement: source('engine/src/index.ts') },
      { find: '@forerun/engine/replay', replacement: source('engine/src/replay/index.ts') },
      { find: '@forerun/engine/events', replacement: source('engine/src/vocabulary.ts') },
      { find: /^@forerun\/engine\/(.+)/, replacement: source('engine/src/adapters/$1/index.ts') },
      { find: /^@\//, replacement: source('./') },
    ],
  },
  test: {
    include: ['{engine/src,server,components,tests}/**/*.test.{ts,tsx}'],
    // Tests start real servers and processes, on machines that may be busy.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
