import { test as base, expect, type Page } from '@playwright/test';
import type { Role } from '../../../server/access/roles';
import { linkShopAgent, type ShopAgent } from './agent';
import { seriousFindings } from './axe';
import { startConsole, type ConsoleServer } from './server';

export { expect };

interface Fixtures {
  /** Environment variables for the server: `test.use({ settings })`. */
  settings: Record<string, string>;
  server: ConsoleServer;
  shop: ShopAgent;
  /** Signs the page in, and returns an API client for the same user. */
  signIn: (role: Role) => ReturnType<ConsoleServer['signIn']>;
}

/** Each test has a new server with no data. An uncaught error in the page fails it. */
export const test = base.extend<Fixtures>({
  settings: [{}, { option: true }],
  server: async ({ settings }, use, info) => {
    const server = await startConsole(settings);
    await use(server);
    if (info.status !== info.expectedStatus) await info.attach('server output', { body: server.output() });
    await server.close();
  },
  shop: async ({ server }, use) => {
    const shop = await linkShopAgent(server);
    await use(shop);
    await shop.close();
  },
  baseURL: ({ server }, use) => use(server.url),
  signIn: ({ server, context }, use) => use((role) => server.signIn(role, context)),
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Runs axe in both themes. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveClass(new RegExp(colorScheme));
    expect(await seriousFindings(page), `axe, ${colorScheme}`).toEqual([]);
  }
}

export const explanationOf = (page: Page) => page.getByRole('region', { name: 'Explanation' });

/** The figure under a label, in a strip of figures. */
export const figureOf = (page: Page, label: string) =>
  page
    .getByRole('term')
    .filter({ hasText: new RegExp(`^${label}$`) })
    .locator('+ dd');
