import { findChromium } from '../../../scripts/steps/run.js';

/** With no Chromium named or on PATH, Playwright uses the one that it installed. */
export const launchOptions = {
  executablePath: findChromium(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
};
