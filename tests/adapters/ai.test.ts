import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createForerun } from '@forerun/engine/ai';
import { generateText, stepCountIs, streamText, ToolLoopAgent } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import { describeContract } from './contract';
import { ai, toolOf } from './drivers/ai';
import { createSlowWorld, describeRunAhead } from './run-ahead';
import { createWorld, question, READS, usualReply } from './world';

describeContract(ai);
describeRunAhead(ai);

function settingsOf(world, changes = {}) {
  const model = createOpenAICompatible({ name: 'test', baseURL: world.request.url })('scripted');
  const tools = Object.fromEntries(
    world.request.tools.map((each) => [each.name, { ...toolOf(each), ...changes[each.name] }]),
  );
  return { model, tools, messages: question(), stopWhen: stepCountIs(9) };
}

const wrap = (world, entry, session?) => createForerun(world.engine, { speculate: READS }).wrap(entry, session);
const generate = (world, more = {}) => wrap(world, generateText)({ ...settingsOf(world), ...more });

describe('particular to the AI SDK', () => {
  test("passes on a streaming tool's progress, and never runs it early", async () => {
    const world = await createWorld();
    const track_parcel = {
      async *execute() {
        yield { status: 'looking' };
        yield { status: 'near' };
      },
    };
    const progress = [];
    for await (const part of wrap(world, streamText)(settingsOf(world, { track_parcel })).fullStream) {
      if (part.type === 'tool-result' && part.preliminary) progress.push(part.output);
    }
    expect(progress).toEqual([{ status: 'looking' }, { status: 'near' }]);
    expect(await world.tally()).toMatchObject({ reads: 2, launches: 1 });
  });

  test('never runs early a tool under `toolApproval`', async () => {
    const world = await createWorld();
    await generate(world, { toolApproval: { get_order: 'user-approval' } });
    expect(world.ran()).not.toContain('early get_order');
  });

  test('runs early only the active tools', async () => {
    const world = await createWorld();
    await generate(world, { activeTools: ['get_order'] });
    expect(world.ran()).toEqual(['early get_order']);
  });

  test('serves nothing that ran under another context than the real call has', async () => {
    const world = await createWorld();
    const context = { token: 'set by the step' };
    const prepareStep = () => ({
      experimental_context: context,
      toolsContext: { get_order: context, track_parcel: context },
    });
    await generate(world, { prepareStep });
    expect(world.ran()).toEqual(['early get_order', 'real get_order', 'real track_parcel']);
  });

  test('runs ahead through `toModelOutput`, in a `ToolLoopAgent`', async () => {
    const world = await createSlowWorld(3);
    const track_parcel = { toModelOutput: () => ({ type: 'text', value: '{"status":"close"}' }) };
    const { messages, ...settings } = settingsOf(world, { track_parcel });
    const agent = new (wrap(world, ToolLoopAgent))(settings);
    expect((await agent.generate({ messages })).text).toBe('Your parcel is close.');
    expect(await world.tally()).toMatchObject({ modelCommits: 2, modelDiscards: 0 });
  });

  test('gives each call of a shared `ToolLoopAgent` a session, under what `prepareCall` returns', async () => {
    const world = await createWorld();
    const { messages, ...settings } = settingsOf(world);
    const prepareCall = (call) => ({
      ...call,
      tools: settingsOf(world, { track_parcel: { needsApproval: true } }).tools,
    });
    const agent = new (wrap(world, ToolLoopAgent))({ ...settings, prepareCall });
    await Promise.all([agent.generate({ messages }), agent.generate({ messages })]);
    expect(world.ran()).toEqual(['early get_order', 'early get_order']);
    expect(await world.tally()).toMatchObject({ sessions: 2, commits: 2 });
  });

  test('uses no early reply that was asked under other settings', async () => {
    const world = await createSlowWorld(3, (request) =>
      request.model === 'other' ? { text: 'From the other model.' } : usualReply(request),
    );
    const other = createOpenAICompatible({ name: 'test', baseURL: world.request.url })('other');
    const { text } = await generate(world, {
      prepareStep: ({ stepNumber }) => (stepNumber ? { model: other } : undefined),
    });
    expect(text).toBe('From the other model.');
    expect(await world.tally()).toMatchObject({ modelCalls: 2, modelCommits: 0 });
  });

  test('does not run ahead beside a tool that the provider runs', async () => {
    const world = await createWorld({ policy: { runAhead: 4 } });
    const search = { type: 'provider', id: 'test.search', args: {}, inputSchema: world.order };
    await generate(world, { tools: { ...settingsOf(world).tools, search } });
    expect(await world.tally()).toMatchObject({ modelLaunches: 0, commits: 2 });
  });

  test('counts a call answered by the client as a write', async () => {
    const script = ({ messages }) =>
      messages.length === 1 ? { calls: [['cancel_order', { order_id: 'A-9001' }]] } : { text: 'Done.' };
    const world = await createWorld({ script });
    const announceWrite = vi.spyOn(world.engine, 'announceWrite');
    const ask = wrap(world, generateText, { id: 'chat' });
    const settings = settingsOf(world, { cancel_order: { execute: undefined } });
    const { response, toolCalls } = await ask(settings);
    const { toolCallId, toolName } = toolCalls[0];
    const answered = {
      role: 'tool',
      content: [{ type: 'tool-result', toolCallId, toolName, output: { type: 'text', value: 'ok' } }],
    };
    await ask({ ...settings, messages: [...question(), ...response.messages, answered] });
    expect(announceWrite.mock.calls).toEqual([[{ source: 'cancel_order' }]]);
  });
});
