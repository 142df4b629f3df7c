import { createEngine, tallyOf } from '@forerun/engine';
import { shadowHeaders } from '@forerun/engine/ai';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { startModelServer, textIn, type Script, type ScriptedReply } from '../../examples/support/model-server';
import type { PlainTool } from './drivers/driver';

export const READS = ['get_order', 'track_parcel'];
const parcelOf = (order_id: string) => `P-${Number(order_id.slice(2)) * 7}`;
export const question = (order = 'A-9001') => [{ role: 'user' as const, content: `Where is my order ${order}?` }];

/** The order, then its parcel, then the answer. */
export function usualReply({ messages }): ScriptedReply {
  const last = textIn(messages.at(-1));
  if (messages.at(-1).role === 'user') return { calls: [['get_order', { order_id: /A-\d+/.exec(last)?.[0] }]] };
  const { parcel_id, status } = last.startsWith('{') ? JSON.parse(last) : { parcel_id: '', status: `lost: ${last}` };
  return status ? { text: `Your parcel is ${status}.` } : { calls: [['track_parcel', { parcel_id }]] };
}

function recording(index: number) {
  const order_id = `A-${1000 + index * 17}`;
  const parcel_id = parcelOf(order_id);
  const step = (name: string, args: object, result: object) => [
    { role: 'assistant', tool_calls: [{ id: name, function: { name, arguments: JSON.stringify(args) } }] },
    { role: 'tool', tool_call_id: name, content: JSON.stringify(result) },
  ];
  const messages = [
    ...question(order_id),
    ...step('get_order', { order_id }, { order_id, parcel_id }),
    ...step('track_parcel', { parcel_id }, { parcel_id, status: 'near' }),
    { role: 'assistant', content: 'Your parcel is near.' },
  ];
  return { id: order_id, messages };
}

async function train() {
  const tools = READS.map((name) => ({ name, readOnly: true, handler() {} }));
  const engine = createEngine({ tools });
  await engine.learn(Array.from({ length: 40 }, (_, index) => recording(index)));
  return engine.saveModel();
}

const trained = train();

/** A shop's tools, a scripted model over HTTP, and an engine that has seen the shop's usual conversation. */
export async function createWorld({ script = usualReply as Script, policy = {}, knowing = true } = {}) {
  const engine = createEngine({
    model: knowing ? await trained : undefined,
    policy: { learnOnline: false, ...policy },
  });
  const events = [];
  const requests = [];
  const runs = [];
  engine.subscribe((event) => events.push(event));
  const server = await startModelServer(
    (request, signal) => (requests.push({ ...request, signal }), script(request, signal)),
  );
  onTestFinished(() => engine.close().then(server.close));

  const tool = (name: string, schema, answer: PlainTool['run']): PlainTool => ({
    name,
    schema,
    run(args, call) {
      const early = shadowHeaders(call.signal)['X-Agent-Speculative'] === 'true';
      runs.push({ name, args, early, context: call.context, signal: call.signal });
      return answer(args, call);
    },
  });
  const order = z.object({ order_id: z.string() });
  const parcel = z.object({ parcel_id: z.string() });
  const getOrder = tool('get_order', order, ({ order_id }) => ({ order_id, parcel_id: parcelOf(order_id) }));
  const trackParcel = tool('track_parcel', parcel, ({ parcel_id }) => ({ parcel_id, status: 'near' }));
  const cancelOrder = tool('cancel_order', order, () => ({ status: 'cancelled' }));

  return {
    engine,
    requests,
    runs,
    tool,
    order,
    parcel,
    getOrder,
    trackParcel,
    cancelOrder,
    request: { url: server.url, tools: [getOrder, trackParcel, cancelOrder], messages: question() },
    ran: () => runs.map(({ name, early }) => `${early ? 'early' : 'real'} ${name}`),
    seen: (type: string) => events.filter((event) => event.type === type),
    tally: () => engine.flush().then(() => tallyOf(events)),
  };
}

/** A request's messages, with each call id replaced by its number. */
export function withoutIds({ messages }) {
  const ids = [];
  return JSON.stringify(messages, (key, value) =>
    key === 'id' || key === 'tool_call_id' ? (ids.includes(value) || ids.push(value), ids.indexOf(value)) : value,
  );
}
