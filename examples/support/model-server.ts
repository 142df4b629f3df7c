import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ChatMessage } from '@forerun/engine';

export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  stream?: boolean;
  [setting: string]: unknown;
}

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  calls?: [name: string, args: unknown][];
  /** Refuses the request with this status. */
  status?: number;
  /** A streamed reply stays open, after its last token, until this resolves. */
  holdOpen?: () => Promise<unknown>;
}

export type Script = (request: ChatRequest, signal: AbortSignal) => ScriptedReply | Promise<ScriptedReply>;

const USAGE = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };
const piecesOf = (text = '') => text.match(/.{1,12}/gsu) ?? [];

async function send(response: ServerResponse, { model, stream }: ChatRequest, reply: ScriptedReply) {
  const calls = (reply.calls ?? []).map(([name, args]) => ({
    id: `call_${randomUUID().slice(0, 8)}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }));
  const envelope = { id: `chatcmpl-${randomUUID()}`, created: 0, model };
  const finish_reason = calls.length ? 'tool_calls' : 'stop';
  if (!stream) {
    const message = { role: 'assistant', content: reply.text ?? null, reasoning_content: reply.reasoning };
    const choice = { index: 0, finish_reason, message: calls.length ? { ...message, tool_calls: calls } : message };
    response.setHeader('content-type', 'application/json');
    return void response.end(JSON.stringify({ ...envelope, choices: [choice], usage: USAGE }));
  }
  response.setHeader('content-type', 'text/event-stream');
  const write = (choice: object, usage?: object) =>
    response.write(`data: ${JSON.stringify({ ...envelope, choices: [{ index: 0, ...choice }], usage })}\n\n`);
  write({ delta: { role: 'assistant' } });
  for (const reasoning_content of piecesOf(reply.reasoning)) write({ delta: { reasoning_content } });
  for (const content of piecesOf(reply.text)) write({ delta: { content } });
  for (const [index, call] of calls.entries()) {
    write({ delta: { tool_calls: [{ ...call, index, function: { ...call.function, arguments: '' } }] } });
    for (const piece of piecesOf(call.function.arguments)) {
      write({ delta: { tool_calls: [{ index, function: { arguments: piece } }] } });
    }
  }
  await reply.holdOpen?.();
  write({ delta: {}, finish_reason }, USAGE);
  response.end('data: [DONE]\n\n');
}

/** An OpenAI-compatible chat endpoint on loopback. It has no model: `script` writes each reply. */
export async function startModelServer(script: Script) {
  const server = createServer((incoming, response) => {
    const left = new AbortController();
    response.on('close', () => response.writableEnded || left.abort());
    const refuse = (status: number, message: string) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }));
    (json(incoming) as Promise<ChatRequest>)
      .then(async (request) => {
        const reply = await script(request, left.signal);
        return reply.status ? void refuse(reply.status, 'The script refused.') : send(response, request, reply);
      })
      .catch((error) => (response.headersSent ? response.destroy() : refuse(400, String(error))));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  };
}

/** A message's text, whether it came as a string or in parts. */
export const textIn = (message: ChatMessage | undefined): string =>
  typeof message?.content === 'string'
    ? message.content
    : ((message?.content ?? []) as { text?: string }[]).map(({ text }) => text).join('');
