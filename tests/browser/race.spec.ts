import type { Page } from '@playwright/test';
import { expect, expectAccessible, explanationOf, figureOf, test } from './support';

const bars = (page: Page, lane: string, name: RegExp) =>
  page.getByRole('group', { name: lane, exact: true }).getByRole('button', { name });
const open = (page: Page, screen: string) => page.getByRole('navigation').getByRole('link', { name: screen }).click();

async function race(page: Page) {
  await page.getByRole('radio', { name: '2×' }).click();
  await page.getByRole('button', { name: 'Start the race' }).click();
  await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText('The same in every lane')).toBeVisible({ timeout: 60_000 });
}

test('a visitor races, switches a tool off, sees it skipped, and finds it all after a restart', async ({
  page,
  server,
}) => {
  await page.goto('/');
  await expect(page.getByText('The model is simulated.')).toBeVisible();
  await race(page);
  await expect(bars(page, 'Serial', /Committed|Discarded/)).toHaveCount(0);
  await expect(bars(page, 'Run-ahead', /^Early turn: Committed/).first()).toBeVisible();
  await expect(bars(page, 'Run-ahead', /^Early turn: Flushed/).first()).toBeVisible();
  await bars(page, 'Speculative', /: Committed/)
    .first()
    .click();
  await expect(explanationOf(page)).toContainText('Why it was guessed');
  const tool = await explanationOf(page).getByRole('heading', { level: 2 }).innerText();
  const committed = new RegExp(`^${tool}: Committed`);
  await bars(page, 'Speculative', /Discarded/)
    .first()
    .click();
  await expect(explanationOf(page)).toContainText('Discarded: ');
  await expectAccessible(page);
  const hitRate = await figureOf(page, 'Hit rate').innerText();

  await open(page, 'Tools');
  const allowed = page.getByRole('switch', { name: `Allow ${tool} to run early` });
  await allowed.click();
  await expect(page.getByRole('row', { name: tool })).toContainText('Off');
  await open(page, 'Demo');
  await race(page);
  await expect(bars(page, 'Speculative', committed)).toHaveCount(0);
  await bars(page, 'Speculative', new RegExp(`^${tool}: Skipped: Not allowed`))
    .first()
    .click();
  await expect(explanationOf(page)).toContainText('speculation is switched off for it');

  const { episodes } = await server.trpc.model.describe.query({ projectId: 'demo' });
  await server.restart();
  await page.reload();
  await page.getByRole('link', { name: 'Open Sessions' }).click();
  const sessions = page.getByRole('row').filter({ has: page.getByRole('link') });
  await expect(sessions).toHaveCount(6);
  await sessions
    .filter({ hasNotText: /Run-ahead|Speculation off/ })
    .last()
    .getByRole('link')
    .click();
  await expect(figureOf(page, 'Hit rate')).toHaveText(hitRate);
  await expect(page.getByRole('button', { name: committed }).first()).toBeVisible();
  await expect(page.getByRole('button', { name: /Discarded/ }).first()).toBeVisible();
  await open(page, 'Tools');
  await expect(allowed).not.toBeChecked();
  expect(episodes).toBeGreaterThan(0);
  expect(await server.trpc.model.describe.query({ projectId: 'demo' })).toMatchObject({ episodes });
});

test('guesses back off when the services answer 429, and every lane still finishes', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('radio', { name: 'Answer 429' }).click();
  await expect(page.getByText('Back to normal at')).toBeVisible();
  await race(page);
  await expect(page.getByRole('button', { name: /Skipped: Backing off/ }).first()).toBeVisible();
});

test('"Run 200" fills the overview', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Run 200' }).click();
  await expect(page.getByRole('progressbar', { name: /^[1-9]\d* of 200 runs$/ })).toBeVisible({ timeout: 180_000 });
  await page.getByRole('link', { name: 'See the overview' }).click();
  await expect(figureOf(page, 'Hit rate')).toHaveText(/^[1-9][\d.]*%/);
});
