import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support';

const card = (page: Page, name: string) =>
  page.locator('section', { has: page.getByRole('heading', { name, exact: true }) });

test('an analyst reads the overview, narrows it, follows a chart to its sessions and exports it', async ({
  page,
  server,
}) => {
  await page.goto('/overview');
  await expect(page.getByText('No calls in this range')).toBeVisible();

  const { jobs } = await server.trpc.demo.jobs.query();
  for (const { id, showcaseSeed } of jobs)
    await server.trpc.demo.start.mutate({ job: id, seed: showcaseSeed, speed: 4 });
  const statuses = async () =>
    (await server.trpc.sessions.list.query({ projectId: 'demo' })).items.map(({ status }) => status);
  await expect.poll(async () => new Set(await statuses()), { timeout: 60_000 }).toEqual(new Set(['ended']));

  const { launches, commits, discards } = (await server.trpc.stats.overview.query({ projectId: 'demo' })).current
    .figures;
  expect(commits).toBeGreaterThan(0);
  await expect(card(page, 'Launches')).toContainText(
    `${launches} launched = ${commits} committed + ${discards} discarded + 0 open`,
  );
  await expect(card(page, 'Measured gain')).toContainText('An interval needs 30');
  await expectAccessible(page);

  const rows = page.getByRole('table', { name: 'By tool' }).locator('tbody tr');
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('get_work_order');
  await expect(rows).toHaveCount(1);

  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toMatch(
    /^\ufeffrow,project,.*\ntotal,demo,,get_work_order,/,
  );

  await card(page, 'Launches').locator('.recharts-bar-rectangle path').first().click();
  await expect(page).toHaveURL(/\/sessions\?from=\d+&to=\d+&tool=get_work_order/);
  await expect(page.locator('a[href*="session="]').first()).toBeVisible();

  await page.goBack();
  await page.goBack();
  await expect(page.getByRole('combobox', { name: 'Tool' })).toHaveValue('');
  await expect(rows.nth(1)).toBeVisible();
});

test('the model screen shows what the demo has learned, and narrows to one tool', async ({ page }) => {
  await page.goto('/model');
  await expect(card(page, 'Calibration').locator('.recharts-scatter-symbol').first()).toBeVisible({ timeout: 60_000 });
  await expect(card(page, 'Transition graph')).toContainText('get_contract');
  await expect(card(page, 'Transition matrix').getByRole('row', { name: /^get_work_order/ })).toContainText(/\d+%\*/);
  await expectAccessible(page);

  await page.getByRole('combobox', { name: 'Tool' }).selectOption('get_inventory');
  await expect(card(page, 'Transition graph')).not.toContainText('get_contract');
  await expect(card(page, 'Projection rules')).toContainText('material_id');
});
