import { createForerun } from '@forerun/engine/openai-agents';
import { Agent, Runner } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { describeContract } from './contract';
import { openaiAgents, runnerAt, toolOf } from './drivers/openai-agents';
import { createWorld, question, READS, usualReply } from './world';

describeContract(openaiAgents);

const asked = question()[0].content;
const runnerOf = (world, session = {}, runner = runnerAt(world.request.url)) =>
  createForerun(world.engine, { speculate: READS }).wrap(runner, session);
const agentOf = (world, more = {}, getOrder = {}) =>
  new Agent({ name: 'Shop', tools: [toolOf(world.getOrder, getOrder), toolOf(world.trackParcel)], ...more });
const allow = [{ name: 'check', run: async () => ({ behavior: { type: 'allow' } }) }];

describe('particular to OpenAI Agents', () => {
  test.each([[{ inputGuardrails: allow }], [{ outputGuardrails: allow }], [{ needsApproval: async () => false }]])(
    'never runs early a tool with %o, and still follows its call',
    async (guard) => {
      const world = await createWorld();
      await runnerOf(world).run(agentOf(world, {}, guard), asked);
      expect(world.ran()).toEqual(['real get_order', 'early track_parcel']);
      expect(await world.tally()).toMatchObject({ reads: 2, commits: 1 });
    },
  );

  test("runs nothing before the agent's input guardrail has passed", async () => {
    const world = await createWorld();
    const execute = () =>
      vi.waitUntil(() => world.requests.length).then(() => ({ tripwireTriggered: true, outputInfo: '' }));
    await expect(
      runnerOf(world).run(agentOf(world, { inputGuardrails: [{ name: 'topic', execute }] }), asked),
    ).rejects.toThrow(/guardrail/i);
    expect(world.ran()).toEqual([]);
  });

  test('shows an approval policy the parsed arguments, and resumes once approved', async () => {
    const world = await createWorld();
    const parameters = z.object({ order_id: z.string().overwrite((id) => id.toLowerCase()) });
    const agent = agentOf(world, {}, { parameters, needsApproval: async (_, { order_id }) => order_id === 'a-9001' });
    const runner = runnerOf(world, { id: 'chat' });
    const { state, interruptions } = await runner.run(agent, asked);
    expect(world.ran()).toEqual([]);
    state.approve(interruptions[0]);
    expect((await runner.run(agent, state)).finalOutput).toBe('Your parcel is near.');
  });

  test("does not call a tool's `errorFunction` for a failed speculation", async () => {
    const world = await createWorld();
    const errorFunction = vi.fn(() => 'Sorry.');
    await runnerOf(world).run(
      agentOf(world, {}, { execute: () => Promise.reject(new Error('Down.')), errorFunction }),
      asked,
    );
    expect(errorFunction).toHaveBeenCalledOnce();
    expect(await world.tally()).toMatchObject({ commits: 0 });
  });

  test("follows a handoff, and keeps the agent's listeners", async () => {
    const script = (request) =>
      request.messages.length === 1
        ? { calls: [['transfer_to_Shop', {}]] }
        : usualReply(request.messages.length === 3 ? { messages: question() } : request);
    const world = await createWorld({ script });
    const shop = agentOf(world);
    const ended = vi.fn();
    shop.on('agent_tool_end', ended);
    const result = await runnerOf(world).run(new Agent({ name: 'Desk', handoffs: [shop] }), asked);
    expect(result.lastAgent).toBe(shop);
    expect(ended).toHaveBeenCalledTimes(2);
    expect(await world.tally()).toMatchObject({ sessions: 1, reads: 2, modelCalls: 4 });
    expect(world.ran()).toContain('early track_parcel');
  });

  test('starts a read that streams over the Responses API', async () => {
    const world = await createWorld({ knowing: false });
    const call = functionCall('get_order', { order_id: 'A-1' }, { callId: 'a' });
    const raw = (type: string, fields: object) => ({ type: 'model', event: { type, output_index: 0, ...fields } });
    const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
    const model = {
      async *getStreamedResponse({ input }) {
        if (input.length === 1) {
          yield raw('response.output_item.added', { item: { type: 'function_call', call_id: 'a', name: call.name } });
          for (const delta of ['{"order_id"', ':"A-1"}'])
            yield raw('response.function_call_arguments.delta', { delta });
          await vi.waitUntil(() => world.runs.length, 10_000);
        }
        const output = [input.length === 1 ? call : assistantMessage('Found.')];
        yield { type: 'response_done', response: { id: 'resp', usage, output } };
      },
    };
    await (
      await runnerOf(world).run(agentOf(world, { model }), asked, { stream: true })
    ).completed;
    expect(await world.tally()).toMatchObject({ calls: 1, streamCommits: 1 });
  });

  test('routes a model object, and leaves the agent alone outside a wrapped run', async () => {
    const world = await createWorld();
    const turns = [[functionCall('get_order', { order_id: 'A-9001' }, { callId: 'a' })], [assistantMessage('Found.')]];
    const agent = agentOf(world, { model: new ScriptedModel([...turns, ...turns]) });
    await runnerOf(world, {}, new Runner()).run(agent, asked);
    await new Runner().run(agent, asked);
    expect(world.ran().filter((run) => run.endsWith('get_order'))).toHaveLength(2);
    expect(await world.tally()).toMatchObject({ sessions: 1, calls: 1, modelCalls: 2 });
  });
});
