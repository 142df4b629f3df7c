// npx tsx examples/ai-sdk.ts
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createEngine } from '@forerun/engine';
import { createForerun } from '@forerun/engine/ai';
import { stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';
import { askAboutOrders, endpoint, getOrder, trackParcel } from './support/shop';

const engine = createEngine();
const forerun = createForerun(engine, { speculate: ['get_order', 'track_parcel'] });

const model = createOpenAICompatible({ name: 'shop', ...endpoint })(endpoint.model);
const tools = {
  get_order: tool({
    description: 'An order, with its parcel.',
    inputSchema: z.object({ order_id: z.string() }),
    execute: (args, { abortSignal }) => getOrder(args, abortSignal),
  }),
  track_parcel: tool({
    description: 'Where a parcel is.',
    inputSchema: z.object({ parcel_id: z.string() }),
    execute: (args, { abortSignal }) => trackParcel(args, abortSignal),
  }),
};

await askAboutOrders(engine, async (prompt) => {
  const result = forerun.wrap(streamText)({ model, tools, prompt, stopWhen: stepCountIs(5) });
  return result.text;
});
