// The built console in headless Chromium, over a real server and database. Run `npm run build` first.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Locator } from '@playwright/test';
import { startServer } from '@/server/http';
import { readSettings } from '@/server/settings';
import { launchOptions } from '@/tests/browser/support/chromium';
import { percentile, report } from './report';
import { paintAfter, pressedAt, watch } from './timeline/paint';
import { pastSession } from './timeline/past-session';

const SAMPLES = 30;
const PROMISED_SPANS = 10_000;
const SIZES = process.env.SPANS?.split(',').map(Number) ?? [100, PROMISED_SPANS];

const folder = await mkdtemp(join(tmpdir(), 'forerun-bench-'));
const settings = readSettings({ PORT: '0', FORERUN_DATA_DIR: folder, FORERUN_LOG_LEVEL: 'error' });
const server = await startServer({ settings });
const project = server.runtime.project('demo');
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ baseURL: server.url, locale: 'en-US', viewport: { width: 1440, height: 900 } });
const rows = page.getByRole('listbox').getByRole('option');

async function open(key: string, spans: number) {
  await page.goto(`/sessions?session=${key}`);
  await page.waitForFunction(`document.querySelector('[aria-setsize="${spans}"]')`, null, {
    timeout: 120_000,
    polling: 20,
  });
}

async function p95(sample: (index: number) => Promise<number>) {
  const samples: number[] = [];
  for (let index = 0; index < SAMPLES; index++) {
    // Uneven, so that the samples do not fall into step with the server's polling.
    await sleep(60 + ((index * 37) % 100));
    samples.push(await sample(index));
  }
  return percentile(samples, 0.95);
}

const click = async (target: Locator) =>
  (await paintAfter(page, () => target.click({ force: true }))) - (await pressedAt(page));

async function clicks(size: number) {
  const { key, events, spans } = await pastSession(size);
  for (let from = 0; from < events.length; from += 5000) await project.record(events.slice(from, from + 5000));
  const began = performance.now();
  await open(key, spans);
  report(`${spans} spans: open`, performance.now() - began, 'ms');

  const target = size <= PROMISED_SPANS ? { atMost: 100 } : {};
  await watch(page, 'document.querySelector("[role=option][aria-selected=true]")?.id');
  report(
    `${spans} spans: click on a row to paint, p95`,
    await p95((index) => click(rows.nth(1 + (index % 6)))),
    'ms',
    target,
  );
  const bars = page.locator('[role=group] button[tabindex="-1"]');
  const fit = page.locator('[aria-label="Show everything"]');
  const onBar = (index: number) => fit.click().then(() => click(bars.nth(8 + ((index * 3) % 20))));
  report(`${spans} spans: click on a bar to paint, p95`, await p95(onBar), 'ms', target);
}

/** From the engine, through the store and the stream, to the paint of a session that is already this long. */
async function arrivals(size: number) {
  const session = project.engine.session({ speculate: false, learn: false });
  const say = (index: number) => session.observe({ role: 'assistant', content: `Message ${index}` });
  for (let index = 0; index < size; index++) {
    say(index);
    if (index % 1000 === 0) await project.flush();
  }
  await project.flush();
  await open(session.key, size);
  await watch(page, 'document.querySelector("[role=option]")?.getAttribute("aria-setsize")');
  const figure = await p95(async (index) => {
    let sentAt = 0;
    const paintedAt = await paintAfter(page, () => {
      sentAt = Date.now();
      say(index);
    });
    return paintedAt - sentAt;
  });
  report(`${size} spans: event to paint, p95`, figure, 'ms', size <= PROMISED_SPANS ? { atMost: 250 } : {});
  await session.end();
}

try {
  // The demo trains itself on a first start, and the browser loads its scripts: neither is the timeline's time.
  await page.goto('/sessions');
  await sleep(5000);
  for (const size of SIZES) {
    await clicks(size);
    await arrivals(size);
  }
} finally {
  await browser.close();
  await server.close();
  await rm(folder, { recursive: true, force: true });
}
