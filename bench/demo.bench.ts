// The demo's shortage job through the AI SDK and HTTP in real time, beside the same runs on a virtual clock.
import {
  createEngine,
  VirtualClock,
  type ChatMessage,
  type SavedModel,
  type SessionOptions,
  type Tool,
} from '@forerun/engine';
import { createAgent } from '../server/demo/agent/agent';
import { decide, type Seen } from '../server/demo/agent/decide';
import { rehearsals } from '../server/demo/agent/rehearsal';
import { SIMULATED } from '../server/demo/agent/simulated-model';
import { TOOL_SETTINGS } from '../server/demo/agent/tools';
import { diceOf, times } from '../server/demo/dice';
import { JOBS } from '../server/demo/jobs';
import { DEMO_POLICY } from '../server/demo/policy';
import { LANE_OPTIONS } from '../server/demo/races';
import { operations } from '../server/demo/systems/operations';
import { openRecords } from '../server/demo/systems/records';
import { latencyMs, startServices } from '../server/demo/systems/services';
import { LANES } from '../server/demo/types';
import { report } from './report';

const SEEDS = times(20, (index) => 1000 + index);
const job = JOBS.shortage;
const policy = { ...DEMO_POLICY, learnOnline: false };
const records = openRecords();

function historyOf(messages: ChatMessage[]): Seen[] {
  const results = messages.filter(({ role }) => role === 'tool');
  return messages
    .flatMap(({ tool_calls }) => tool_calls ?? [])
    .map(({ function: call }, index) => ({
      tool: call?.name ?? '',
      args: JSON.parse(call?.arguments as string) as unknown,
      result: JSON.parse(results[index]?.content as string) as unknown,
    }));
}

async function runVirtually(model: SavedModel, seed: number, options: SessionOptions & { id: string }) {
  const clock = new VirtualClock();
  const tools = operations.map(([name, operation]): Tool => ({
    name,
    description: operation.description,
    inputSchema: operation.input,
    ...TOOL_SETTINGS?.[name],
    async handler(args: Record<string, unknown>, { signal }) {
      await clock.sleep(latencyMs(seed, name, operation.input.parse(args)), signal);
      return operation.answer(records.primary(options.id), args);
    },
  }));
  const session = createEngine({ tools, policy, clock, model }).session({ ...options, agent: SIMULATED });
  const messages: ChatMessage[] = [{ role: 'user', content: job.prompt(diceOf(seed)) }];
  const began = clock.now();
  async function converse() {
    session.observe({ role: 'user', content: messages[0]?.content });
    do {
      const reply = await session.think(messages, async (history, { signal }) => {
        const { thinkMs, calls, text } = decide(job, seed, historyOf(history));
        await clock.sleep(thinkMs, signal);
        const tool_calls = calls.map(({ tool, args }) => ({
          id: tool,
          type: 'function',
          function: { name: tool, arguments: JSON.stringify(args) },
        }));
        return { role: 'assistant', content: text, tool_calls };
      });
      messages.push(reply);
      for (const { id, function: call } of reply.tool_calls) {
        const result = await session.call(call.name, JSON.parse(call.arguments));
        messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
      }
    } while (messages.at(-1)?.role === 'tool');
    return clock.now() - began;
  }
  return clock.run(converse());
}

const services = await startServices(records);
const engine = createEngine({ policy });
const agent = await createAgent(engine, services);
const trainingBegan = performance.now();
await engine.learn(rehearsals(records));
report("Seeding the demo's model", performance.now() - trainingBegan, 'ms');
const model = engine.saveModel();

async function runReally(seed: number, session: SessionOptions & { id: string }) {
  const began = performance.now();
  await agent({ job, seed, speed: 1, session, signal: new AbortController().signal });
  return performance.now() - began;
}

async function totalMs(run: (seed: number, session: SessionOptions & { id: string }) => Promise<number>) {
  const lanes = LANES.map(async (lane) => {
    const durations = await Promise.all(
      SEEDS.map((seed) => run(seed, { ...LANE_OPTIONS[lane], id: crypto.randomUUID() })),
    );
    return durations.reduce((sum, ms) => sum + ms);
  });
  return Promise.all(lanes);
}

const virtual = await totalMs((seed, session) => runVirtually(model, seed, session));
const real = await totalMs(runReally);
for (const [index, lane] of LANES.entries()) {
  if (!index) continue;
  const [expected = NaN, measured = NaN] = [virtual, real].map((totals) => Number(totals[0]) / Number(totals[index]));
  report(`${lane}, on the virtual clock`, expected, 'times faster');
  report(`${lane}, in real time`, measured, 'times faster');
  report(`${lane}, the gap`, Math.abs(measured / expected - 1) * 100, '%', { atMost: 10 });
}
await engine.close();
await services.stop();
records.close();
