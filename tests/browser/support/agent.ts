import { setTimeout as sleep } from 'node:timers/promises';
import { createEngine } from '@forerun/engine';
import { forerunConsole } from '@forerun/engine/console';
import { createShop, SHOP_RULES } from '../../support/shop';
import type { ConsoleServer } from './server';

/** Each call of the shop takes this long, and its agent thinks for as long again before the next. */
const LATENCY_MS = 300;

/** A shop's agent with an engine of its own, linked to the console's default project. */
export async function linkShopAgent(server: ConsoleServer) {
  const projectId = 'default';
  const admin = await server.signIn('admin');
  const { secret } = await admin.access.createKey.mutate({ projectId, name: 'Shop', scopes: ['link'] });
  await admin.policy.edit.mutate({ projectId, settings: { ...SHOP_RULES, learnOnline: false } });
  const tools = createShop().tools.map((tool) => ({
    ...tool,
    handler: (args: never, context: never) => sleep(LATENCY_MS).then(() => tool.handler(args, context)),
  }));
  const engine = createEngine({ tools });
  const link = forerunConsole({ url: server.url, apiKey: secret, onError() {} }).connect(engine);
  await link.ready;

  /** Looks a user up, and then their order, or another if `orderId` is given. */
  async function visit(user: string, orderId = `order-of-${user}`) {
    const session = engine.session({ agent: 'shop', principal: user });
    session.observe({ role: 'user', content: `Where is the order of ${user}?` });
    // On a busy machine the engine may get to its guess late, and the agent must not outrun it.
    const guessed = new Promise((resolve) =>
      engine.subscribe(
        (event) =>
          event.sessionKey === session.key &&
          event.type.startsWith('speculation.') &&
          'tool' in event &&
          event.tool === 'get_order' &&
          resolve(event),
      ),
    );
    await session.call('get_user', { user_id: user });
    await guessed;
    await sleep(LATENCY_MS);
    await session.call('get_order', { order_id: orderId });
    await session.end();
    await link.flush();
  }

  return { engine, link, visit, close: () => link.close().finally(() => engine.close()) };
}

export type ShopAgent = Awaited<ReturnType<typeof linkShopAgent>>;
