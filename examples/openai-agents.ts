// npx tsx examples/openai-agents.ts
import { createEngine } from '@forerun/engine';
import { createForerun } from '@forerun/engine/openai-agents';
import { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } from '@openai/agents';
import { z } from 'zod';
import { askAboutOrders, endpoint, getOrder, trackParcel } from './support/shop';

const engine = createEngine();
const forerun = createForerun(engine, { speculate: ['get_order', 'track_parcel'] });

setTracingDisabled(true);
const runner = new Runner({ modelProvider: new OpenAIProvider({ ...endpoint, useResponses: false }) });
const agent = new Agent({
  name: 'Support',
  model: endpoint.model,
  tools: [
    tool({
      name: 'get_order',
      description: 'An order, with its parcel.',
      parameters: z.object({ order_id: z.string() }),
      execute: (args, _context, details) => getOrder(args, details?.signal),
    }),
    tool({
      name: 'track_parcel',
      description: 'Where a parcel is.',
      parameters: z.object({ parcel_id: z.string() }),
      execute: (args, _context, details) => trackParcel(args, details?.signal),
    }),
  ],
});

await askAboutOrders(engine, async (question) => {
  const result = await forerun.wrap(runner).run(agent, question);
  return result.finalOutput ?? '';
});
