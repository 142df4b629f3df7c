import { expect, test } from 'vitest';
import { createSlowWorld } from './run-ahead';
import { createWorld, question, READS, usualReply, withoutIds } from './world';

/** A hand-written loop over `session.think`, which reads the server's stream to its end. */
async function converse(world) {
  const { engine, request } = world;
  engine.setTools(
    request.tools.map(({ name, schema, run }) => {
      const read = READS.includes(name);
      return { name, inputSchema: schema, readOnly: read, allowSpeculative: read, handler: run };
    }),
  );
  async function ask(messages, { signal }) {
    const body = JSON.stringify({ model: 'scripted', stream: true, messages });
    const response = await fetch(`${request.url}/chat/completions`, { method: 'POST', body, signal });
    const deltas = [...(await response.text()).matchAll(/^data: (\{.*)$/gm)].map(
      ([, data]) => JSON.parse(data).choices[0].delta,
    );
    const tool_calls = [];
    for (const { index, ...piece } of deltas.flatMap((delta) => delta.tool_calls ?? [])) {
      if (piece.id) tool_calls[index] = piece;
      else tool_calls[index].function.arguments += piece.function.arguments;
    }
    return { role: 'assistant', content: deltas.map(({ content }) => content).join('') || null, tool_calls };
  }

  const session = engine.session();
  const messages: any[] = question();
  session.observe(messages[0]);
  do {
    const reply = await session.think(messages, ask);
    messages.push(reply);
    for (const { id, function: call } of reply.tool_calls) {
      const result = await session.call(call.name, JSON.parse(call.arguments));
      messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
    }
  } while (messages.at(-1).role === 'tool');
  await session.end();
  return messages;
}

test('`think` overlaps turns over HTTP, and gives the transcript of a serial run with the ids of the server', async () => {
  const world = await createSlowWorld(3);
  const messages = await converse(world);
  expect(withoutIds({ messages })).toBe(withoutIds({ messages: await converse(await createWorld()) }));
  expect(JSON.stringify(messages).match(/"call_\w+"/g)).toHaveLength(4);
  expect(await world.tally()).toMatchObject({ modelCommits: 2, modelDiscards: 0 });
});

test('`think` drops the turns that followed a call which the model did not make', async () => {
  const cancel = { calls: [['cancel_order', { order_id: 'A-9001' }]] };
  const world = await createSlowWorld(3, (request) => (request.messages.length === 1 ? cancel : usualReply(request)));
  expect((await converse(world)).at(-1).content).toBe('Your parcel is cancelled.');
  expect(await world.tally()).toMatchObject({ modelCommits: 0 });
});
