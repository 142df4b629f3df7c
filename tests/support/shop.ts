import type { Engine, Tool } from '@forerun/engine';

/** A user has an order, which the agent then looks up. Each read answers with how many writes came before it. */
export function createShop() {
  const state = { writes: 0, early: 0 };
  const read = { readOnly: true, allowSpeculative: true };
  const inputSchema = (name: string) => ({
    type: 'object',
    properties: { [name]: { type: 'string' } },
    required: [name],
  });
  const tools: Tool[] = [
    {
      name: 'get_user',
      ...read,
      inputSchema: inputSchema('user_id'),
      handler: ({ user_id }: { user_id: string }) => ({ order_id: `order-of-${user_id}` }),
    },
    {
      name: 'get_order',
      ...read,
      inputSchema: inputSchema('order_id'),
      handler({ order_id }: { order_id: string }, { speculative }) {
        if (speculative) state.early++;
        return { order_id, writes: state.writes };
      },
    },
    { name: 'cancel_order', inputSchema: inputSchema('order_id'), handler: () => ++state.writes },
  ];
  return { tools, state };
}

/** With these, the order is guessed before anything has been learned. */
export const SHOP_RULES = {
  transitions: [{ from: 'get_user', to: 'get_order', probability: 0.99 }],
  projections: [{ tool: 'get_order', argument: 'order_id', from: 'get_user', path: '$.order_id' }],
};

/** One whole session. `between` runs while the model would be thinking. */
export async function visitShop(engine: Engine, user: string, between?: () => Promise<unknown>) {
  const session = engine.session({ principal: user });
  session.observe({ role: 'user', content: `Where is my order? My user id is ${user}.` });
  const found = await session.call('get_user', { user_id: user });
  await between?.();
  const order = await session.call('get_order', found);
  await session.end();
  return order;
}
