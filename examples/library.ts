// npx tsx examples/library.ts
import { createEngine, type ChatMessage, type ModelContext, type Tool } from '@forerun/engine';
import { z } from 'zod';
import { askAboutOrders, endpoint, getOrder, trackParcel } from './support/shop';

const read = (name: string, key: string, run: (args: never, signal: AbortSignal) => unknown) =>
  ({
    name,
    inputSchema: z.object({ [key]: z.string() }),
    readOnly: true,
    allowSpeculative: true,
    handler: (args, { signal }) => run(args as never, signal),
  }) satisfies Tool;

const tools = [read('get_order', 'order_id', getOrder), read('track_parcel', 'parcel_id', trackParcel)];
const engine = createEngine({ tools, policy: { runAhead: 2 } });

async function askTheModel(messages: ChatMessage[], { signal }: ModelContext): Promise<ChatMessage> {
  const response = await fetch(`${endpoint.baseURL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${endpoint.apiKey}`, 'content-type': 'application/json' },
    body: JSON.stringify({
      model: endpoint.model,
      messages,
      tools: tools.map(({ name, inputSchema }) => ({
        type: 'function',
        function: { name, parameters: z.toJSONSchema(inputSchema) },
      })),
    }),
    signal,
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return ((await response.json()) as { choices: [{ message: ChatMessage }] }).choices[0].message;
}

await askAboutOrders(engine, async (content) => {
  const session = engine.session();
  const messages: ChatMessage[] = [{ role: 'user', content }];
  session.observe({ role: 'user', content });
  for (;;) {
    const reply = await session.think(messages, askTheModel);
    messages.push(reply);
    if (!reply.tool_calls?.length) return session.end().then(() => reply.content as string);
    for (const { id, function: call } of reply.tool_calls) {
      const result = await session.call(call?.name ?? '', JSON.parse(call?.arguments as string));
      messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
    }
  }
});
