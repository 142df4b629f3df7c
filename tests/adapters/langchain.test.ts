import { createForerun } from '@forerun/engine/langchain';
import { MemorySaver } from '@langchain/langgraph';
import { createAgent, humanInTheLoopMiddleware, initChatModel, tool } from 'langchain';
import { describe, expect, test } from 'vitest';
import { describeContract } from './contract';
import { langchain, modelAt, toolOf } from './drivers/langchain';
import { createSlowWorld, describeRunAhead } from './run-ahead';
import { createWorld, question, READS, usualReply } from './world';

describeContract(langchain);
describeRunAhead(langchain);

function agentOf(world, params = {}, options = {}) {
  const bare = { model: modelAt(world.request.url), tools: world.request.tools.map(toolOf), ...params };
  return createForerun(world.engine, { speculate: READS }).wrap(createAgent, options)(bare);
}

function listener() {
  const heard: string[] = [];
  const callbacks = [
    {
      awaitHandlers: true,
      lc_prefer_streaming: true,
      handleChatModelStart: () => void heard.push('model'),
      handleLLMNewToken: (token: string) => void (token && heard.push(token)),
      handleToolStart: () => void heard.push('tool'),
    },
  ];
  return { heard, callbacks };
}

describe('particular to LangChain', () => {
  test('calls back for confirmed turns and calls as it would serially', async () => {
    const heard = [];
    for (const world of [await createWorld(), await createSlowWorld(3)]) {
      const { callbacks, ...listened } = listener();
      await agentOf(world).invoke({ messages: question() }, { callbacks });
      heard.push(listened.heard);
    }
    expect(heard).toEqual(Array(2).fill(['model', 'tool', 'model', 'tool', 'model', 'Your parcel ', 'is near.']));
  });

  test("keeps a wrong branch from the model's own callbacks", async () => {
    const world = await createSlowWorld(3, (request) =>
      request.messages.length === 1 ? { text: 'Which?' } : usualReply(request),
    );
    const { heard, callbacks } = listener();
    await agentOf(world, { model: modelAt(world.request.url, { callbacks }) }).invoke({ messages: question() });
    expect(heard).toEqual(['model', 'Which?']);
  });

  test('runs ahead under a name, a system prompt, a thread and `initChatModel`', async () => {
    const world = await createSlowWorld(3);
    const model = await initChatModel('openai:scripted', {
      apiKey: 'none',
      configuration: { baseURL: world.request.url },
    });
    const agent = agentOf(world, {
      model,
      name: 'support',
      systemPrompt: 'Be brief.',
      checkpointer: new MemorySaver(),
    });
    await agent.invoke({ messages: question() }, { configurable: { thread_id: 'thread-7' } });
    expect(await world.tally()).toMatchObject({ sessions: 1, modelCommits: 2, modelDiscards: 0 });
    expect(world.seen('session.started')[0].sessionId).toBe('thread-7');
  });

  test('runs ahead under the event stream protocol', async () => {
    const world = await createSlowWorld(3);
    const run = await agentOf(world).streamEvents({ messages: question() }, { version: 'v3' });
    let text = '';
    for await (const message of run.messages) for await (const delta of message.text) text += delta;
    expect(text).toBe('Your parcel is near.');
    expect(await world.tally()).toMatchObject({ modelCommits: 2, modelDiscards: 0 });
  });

  test('runs early beside a guarding middleware only what is named as unguarded', async () => {
    const world = await createWorld();
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { track_parcel: true } })];
    const agent = agentOf(world, { middleware, checkpointer: new MemorySaver() }, { unguarded: ['get_order'] });
    await agent.invoke({ messages: question() }, { configurable: { thread_id: 'thread' } });
    expect(world.ran()).toEqual(['early get_order']);
  });

  test('keeps the artifact of a predicted call, and gives its message the real id', async () => {
    const world = await createWorld();
    const fields = { name: 'get_order', schema: world.order, responseFormat: 'content_and_artifact' } as const;
    const tools = [tool(() => ['{"status":"near"}', { map: 'png' }], fields)];
    const { messages } = await agentOf(world, { tools }).invoke({ messages: question() });
    expect(messages[2]).toMatchObject({ artifact: { map: 'png' }, tool_call_id: messages[1].tool_calls[0].id });
    expect(await world.tally()).toMatchObject({ commits: 1 });
  });
});
