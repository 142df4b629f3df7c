import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support';

const SCREENS = ['/', '/imports', '/overview', '/sessions', '/model', '/tools', '/policy', '/connectors', '/access'];

async function show(page: Page, path: string) {
  await page.goto(path);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
}

async function expectToFit(page: Page, path: string) {
  for (const width of [390, 1024]) {
    await page.setViewportSize({ width, height: 800 });
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth), `${path} at ${width}`)
      .toBe(width);
  }
}

test('every screen passes axe and fits a phone and 1,024 px, before there is any data', async ({ page, signIn }) => {
  await signIn('admin');
  for (const path of SCREENS) {
    await show(page, `${path}?project=default`);
    await expectToFit(page, path);
    await expectAccessible(page);
  }
});

test.describe('in Shanghai', () => {
  test.use({ locale: 'zh-CN', timezoneId: 'Asia/Shanghai' });

  test('every screen is in Chinese, passes axe and fits, with data', async ({ page, shop, signIn }) => {
    await Promise.all([shop.visit('ann'), shop.visit('bob', 'order-of-ann')]);
    await signIn('admin');
    for (const path of SCREENS) {
      await show(page, `${path}?project=default`);
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(/\p{Script=Han}/u);
      await expectToFit(page, path);
      await expectAccessible(page);
    }
  });

  test('the language, time zone and theme are switched, and remembered', async ({ page }) => {
    const choose = async (menu: string | RegExp, item: string) => {
      await page.getByRole('button', { name: menu }).click();
      await page.getByRole('menuitem', { name: item }).click();
    };
    await show(page, `/sessions?from=${Date.UTC(2027, 0, 2, 18, 5)}`);
    await expect(page.getByText('1月3日 02:05 起')).toBeVisible();
    await choose('语言', 'English');
    await choose(/Asia\/Shanghai/, 'UTC');
    await choose('Theme', 'Dark');
    await page.reload();
    await expect(page.getByText('Since Jan 2, 18:05')).toBeVisible();
    await expect(page.locator('html')).toHaveClass(/dark/);
    await expect(page.locator('html')).toHaveAttribute('lang', 'en');

    await show(page, `/overview?from=${Date.UTC(2027, 0, 2, 18, 5)}&to=${Date.UTC(2027, 0, 4)}`);
    await expect(page.getByLabel('From', { exact: true })).toHaveValue('2027-01-02T18:05');
    await choose(/UTC/, 'Asia/Shanghai');
    await expect(page.getByLabel('From', { exact: true })).toHaveValue('2027-01-03T02:05');
    await page.getByLabel('From', { exact: true }).fill('2027-01-03T08:00');
    await expect(page).toHaveURL(new RegExp(`from=${Date.UTC(2027, 0, 3)}`));
  });
});

test('a wrong address or a missing session says what to do next, and a phone reaches the menu', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await show(page, '/nowhere');
  await page.getByRole('link', { name: 'Demo' }).click();
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('link', { name: 'Sessions' }).click();
  await expect(page.getByText('Start a race, and each of its lanes appears here.')).toBeVisible();
  await show(page, '/sessions?session=gone');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/session/);
  await expect(page.getByRole('link', { name: 'All sessions' })).toBeVisible();
});
