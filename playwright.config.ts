import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/browser/support/chromium';

export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.ts',
  // Each test starts a server and a browser page of its own, and the demo runs in real time.
  timeout: 360_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    launchOptions,
    locale: 'en-US',
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
  },
});
