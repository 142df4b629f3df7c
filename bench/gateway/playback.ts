import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Run {
  id: string;
  model?: string;
  messages: {
    role: string;
    content: string | null;
    timestamp: string;
    tool_call_id?: string;
    tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  }[];
}

export interface Player {
  observe?(observation: { role: 'user' | 'assistant'; content: string }): unknown;
  call(tool: string, args: Record<string, string>): Promise<unknown>;
  end(): Promise<unknown>;
}

const TOOL_MS = 1150;
const keyOf = (tool: string, args: Record<string, string>) =>
  `/call/${tool}?${new URLSearchParams(Object.entries(args).sort()).toString()}`;
const argumentsOf = (json: string) => JSON.parse(json) as Record<string, string>;

/** The runs as an MCP server would have seen them. */
export const withoutText = (run: Run): Run => ({
  ...run,
  messages: run.messages
    .filter(({ role, tool_calls }) => role === 'tool' || tool_calls)
    .map((message) => (message.tool_calls ? { ...message, content: null } : message)),
});

/** Answers each call as the runs recorded it, and counts the calls that were not speculative. */
export async function serveRecorded(runs: Run[], tools: object[]) {
  const answers = new Map<string, string>();
  for (const { messages } of runs) {
    for (const { id, function: call } of messages.flatMap(({ tool_calls = [] }) => tool_calls)) {
      const result = messages.find(({ tool_call_id }) => tool_call_id === id)?.content ?? '';
      answers.set(keyOf(call.name, argumentsOf(call.arguments)), result).set(`/call/${call.name}`, result);
    }
  }
  const counts = { real: 0 };
  async function answer(tool: string, args: Record<string, string>, speculative: boolean) {
    if (!speculative) counts.real++;
    await sleep(TOOL_MS);
    return answers.get(keyOf(tool, args)) ?? answers.get(`/call/${tool}`);
  }
  const server = createServer(({ url = '', headers }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://any');
    if (pathname === '/tools') return void response.end(JSON.stringify(tools));
    void answer(
      pathname.slice('/call/'.length),
      Object.fromEntries(searchParams),
      'x-agent-speculative' in headers,
    ).then((text) => response.end(text));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, counts, answer };
}

/** Plays one run in real time, and returns how many calls it made. */
export async function play({ messages }: Run, player: Player) {
  let calls = 0;
  for (const [index, { role, content, timestamp, tool_calls = [] }] of messages.entries()) {
    if (role === 'assistant')
      await sleep(Date.parse(timestamp) - Date.parse(messages[index - 1]?.timestamp ?? timestamp));
    if (content && (role === 'user' || role === 'assistant')) await player.observe?.({ role, content });
    await Promise.all(tool_calls.map(({ function: call }) => player.call(call.name, argumentsOf(call.arguments))));
    calls += tool_calls.length;
  }
  await player.end();
  return calls;
}
