import type { Page } from '@playwright/test';
import { expect, expectAccessible, explanationOf, test } from './support';

const rows = (page: Page) => page.getByRole('listbox').getByRole('option');
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name });

test.beforeEach(async ({ shop: _linked, signIn }) => void (await signIn('viewer')));

test('the keyboard selects, zooms, finds a miss and marks the critical path', async ({ page, shop }) => {
  await shop.visit('ann', 'order-of-bob');
  await page.goto('/sessions?project=default');
  await page.getByRole('link', { name: /order of ann/ }).press('Enter');
  const list = page.getByRole('listbox');
  await list.press('ArrowDown');
  await expect(explanationOf(page)).toContainText('Where is the order of ann?');
  await list.press('End');
  await list.press('m');
  await expect(explanationOf(page).getByRole('heading', { level: 2 })).toHaveText('get_user');
  await list.press('m');
  await expect(page.getByRole('option', { selected: true, name: /get_order/ })).toContainText('Missed');

  const guess = button(page, /^get_order: Discarded/);
  await list.press('c');
  await expect(guess).toHaveCSS('opacity', '0.35');
  await expect(button(page, /^get_order: Missed/)).toHaveCSS('opacity', '1');
  await expectAccessible(page);

  for (let step = 0; step < 5; step++) await list.press('+');
  await expect(button(page, /^get_user: Missed/)).toBeHidden();
  await list.press('0');
  await expect(button(page, /^get_user: Missed/)).toBeVisible();

  await page.reload();
  await expect(explanationOf(page)).toContainText('The nearest guess');
  await button(page, 'Close the explanation').press('Enter');
  await expect(list).toBeFocused();
  await list.press('?');
  await expect(page.getByRole('dialog')).toContainText('Next miss');
  await page.keyboard.press('Escape');
  await expect(list).toBeFocused();
});

test('a live session follows, pauses, and resumes after a dropped connection with nothing lost or doubled', async ({
  page,
  shop,
  server,
}) => {
  const session = shop.engine.session({ speculate: false });
  let said = 0;
  const say = (count: number) =>
    Array.from({ length: count }, () => session.observe({ role: 'user', content: `Message ${++said}.` }));
  const holds = (count: number) =>
    expect(rows(page).first()).toHaveAttribute('aria-setsize', String(count), { timeout: 40_000 });
  const message = (number: number) => rows(page).filter({ hasText: `Message ${number}.` });
  say(40);
  await shop.link.flush();
  await page.goto(`/sessions?project=default&session=${session.key}`);
  await expect(message(40)).toHaveCount(1);

  await button(page, 'Pause').click();
  say(40);
  await holds(80);
  await expect(message(40)).toHaveCount(1);
  await expect(message(80)).toHaveCount(0);
  await button(page, 'Follow live').click();
  await expect(message(80)).toHaveCount(1);

  await server.stop();
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await expect(page.getByText('The server is not answering')).toBeVisible();
  say(5);
  await server.restart();
  await holds(85);
  await expect(page.getByText('Reconnecting…')).toBeHidden();
  await session.end();
  await expect(button(page, 'Pause')).toBeHidden();
  await holds(85);
});

test("a live session outlasts a proxy's 502s, and a change tried meanwhile says what went wrong", async ({
  page,
  shop,
  server,
  signIn,
}) => {
  await signIn('operator');
  const session = shop.engine.session({ speculate: false });
  session.observe({ role: 'user', content: 'Before.' });
  await shop.link.flush();
  await page.goto(`/sessions?project=default&session=${session.key}`);
  await expect(rows(page)).toHaveText([/Before/]);

  const proxy = await server.stopBehindProxy();
  const refusedStreams = () => proxy.refused.filter((url) => url.includes('sessions.live')).length;
  await expect.poll(refusedStreams, { timeout: 40_000 }).toBeGreaterThan(1);
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  session.observe({ role: 'user', content: 'Meanwhile.' });
  await button(page, 'Stop speculation').click();
  await expect(page.getByText(/^The server did not answer \(status 502\)/)).toBeVisible();

  proxy.close();
  await server.restart();
  await expect(rows(page)).toHaveText([/Before/, /Meanwhile/], { timeout: 40_000 });
  await expect(page.getByText('Reconnecting…')).toBeHidden();
});

test('a large payload loads on demand, and markup and Chinese stay text', async ({ page, shop }) => {
  const markup = '<img src=x onerror="throw 1">华东仓库';
  const session = shop.engine.session({ speculate: false });
  await session.call('get_user', { user_id: `${markup}${'长'.repeat(2500)}末尾` });
  await session.end();
  await shop.link.flush();
  await page.goto(`/sessions?project=default&session=${session.key}`);
  await expect(rows(page)).toContainText('华东仓库');
  await expect(page.getByRole('main')).not.toContainText('末尾');

  const fetched = page.waitForResponse(/sessions\.event\?/);
  await rows(page).click();
  await fetched;
  await expect(explanationOf(page).locator('pre').first()).toContainText('长末尾');
  await expect(page.getByRole('main').locator('img')).toHaveCount(0);
});
