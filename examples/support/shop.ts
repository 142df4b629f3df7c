// What the examples share: a slow shop, a scripted model that asks about it, and a stopwatch.
import { setTimeout as sleep } from 'node:timers/promises';
import { addEvent, emptyTally, type Engine } from '@forerun/engine';
import { startModelServer, textIn } from './model-server';

const TOOL_MS = Number(process.env.TOOL_MS ?? 200);
const QUESTIONS = 8;

export const getOrder = ({ order_id }: { order_id: string }, signal?: AbortSignal) =>
  sleep(TOOL_MS, { order_id, item: 'Teapot', parcel_id: `P-${Number(order_id.slice(2)) * 7}` }, { signal });

export const trackParcel = ({ parcel_id }: { parcel_id: string }, signal?: AbortSignal) =>
  sleep(TOOL_MS, { parcel_id, status: 'out for delivery' }, { signal });

const server = await startModelServer(async ({ messages }, signal) => {
  await sleep(TOOL_MS * 1.5, undefined, { signal });
  const last = textIn(messages.at(-1));
  if (messages.at(-1)?.role === 'user') return { calls: [['get_order', { order_id: /A-\d+/.exec(last)?.[0] }]] };
  const { parcel_id, status } = JSON.parse(last) as Record<string, string>;
  return status ? { text: `Your parcel is ${status}.` } : { calls: [['track_parcel', { parcel_id }]] };
});

/** The scripted model, unless MODEL_URL, MODEL and MODEL_KEY name a real one. */
export const endpoint = {
  baseURL: process.env.MODEL_URL ?? server.url,
  model: process.env.MODEL ?? 'scripted',
  apiKey: process.env.MODEL_KEY ?? 'none',
};

/** Asks about one order after another. The engine starts out knowing nothing, and learns from each. */
export async function askAboutOrders(engine: Engine, ask: (question: string) => Promise<string>) {
  let tally = emptyTally();
  engine.subscribe((event) => addEvent(tally, event));
  for (let index = 0; index < QUESTIONS; index++) {
    const began = performance.now();
    const answer = await ask(`Where is my order A-${1040 + index * 13}?`);
    const ms = Math.round(performance.now() - began);
    await engine.flush();
    console.log(`${ms} ms, ${tally.commits} of ${tally.reads} reads predicted: ${answer}`);
    tally = emptyTally();
  }
  await engine.close();
  server.close();
}
