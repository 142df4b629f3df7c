import { expect, vi } from 'vitest';
import type { Instance, ShopSite } from './shop-site';

export const projectId = 'default';

export const eventually = <Result>(check: () => Result | Promise<Result>) => vi.waitFor(check, { timeout: 45_000 });

/** A session whose order has been fetched early. */
export async function beginWithGuess(site: ShopSite, instance: Instance, user: string) {
  const before = site.shop.early;
  const session = await instance.begin(user);
  await vi.waitFor(() => expect(site.shop.early).toBeGreaterThan(before), { timeout: 5000 });
  return session;
}

/** On a busy machine the ledger may take over its 50 ms, which is rightly a miss. */
export const expectHit = (site: ShopSite, instance: Instance) =>
  eventually(async () => {
    const session = await beginWithGuess(site, instance, 'lucky');
    const order = await session.order();
    await session.end();
    expect(order.early).toBe(true);
  });

export const totalsOf = async (instance: Instance) =>
  (await instance.trpc.stats.overview.query({ projectId })).current.figures;
