// npx tsx examples/langchain.ts
import { createEngine } from '@forerun/engine';
import { createForerun } from '@forerun/engine/langchain';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool, type ToolRuntime } from 'langchain';
import { z } from 'zod';
import { askAboutOrders, endpoint, getOrder, trackParcel } from './support/shop';

const engine = createEngine();
const forerun = createForerun(engine, { speculate: ['get_order', 'track_parcel'] });

const model = new ChatOpenAI({ ...endpoint, configuration: { baseURL: endpoint.baseURL } });
const tools = [
  tool((args, { signal }: ToolRuntime) => getOrder(args, signal), {
    name: 'get_order',
    description: 'An order, with its parcel.',
    schema: z.object({ order_id: z.string() }),
  }),
  tool((args, { signal }: ToolRuntime) => trackParcel(args, signal), {
    name: 'track_parcel',
    description: 'Where a parcel is.',
    schema: z.object({ parcel_id: z.string() }),
  }),
];
const agent = forerun.wrap(createAgent)({ model, tools });

await askAboutOrders(engine, async (content) => {
  const { messages } = await agent.invoke({ messages: [{ role: 'user', content }] });
  return messages.at(-1)?.text ?? '';
});
