import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: [
    { index: 'src/index.ts', events: 'src/vocabulary.ts' },
    { '*': 'src/replay*/index.ts' },
    { '*': 'src/adapters/*/index.ts' },
  ],
  fixedExtension: false,
  dts: true,
});
