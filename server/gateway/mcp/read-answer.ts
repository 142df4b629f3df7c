import type { ServerResponse } from 'node:http';
import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import type { Dispatcher } from 'undici';
import { MAX_RESULT_BYTES } from '../../connectors/connector';
import { messagesOf, type Message, type Reply } from '../../connectors/mcp/message';
import { dataLines, write } from '../respond';

export const isEventStream = ({ headers }: Dispatcher.ResponseData) =>
  /^text\/event-stream/i.test(String(headers['content-type']));

/** Reads an upstream's answer, in JSON or as events. Each chunk goes to `onChunk` before any time is spent on parsing it. */
export async function readAnswer(
  answer: Dispatcher.ResponseData,
  handlers: { onChunk?: (chunk: Buffer) => void; onEnd?: () => void; onMessage: (reply: Reply) => void },
) {
  function deliver(text: string) {
    const { messages, single } = messagesOf(text);
    for (const message of messages) handlers.onMessage({ message, text: single && text });
  }
  const events = isEventStream(answer)
    ? createParser({ onEvent: ({ data }) => ((size = 0), deliver(data)), onComment: () => (size = 0) })
    : undefined;
  const decoder = new StringDecoder();
  const chunks: Buffer[] = [];
  let size = 0;
  const { body } = answer;
  await new Promise<void>((resolve, reject) => {
    body.on('error', reject).on('end', () => resolve(handlers.onEnd?.()));
    body.on('data', (chunk: Buffer) => {
      if ((size += chunk.length) > MAX_RESULT_BYTES)
        return void body.destroy(new Error('An MCP message may be 64 MB at most.'));
      handlers.onChunk?.(chunk);
      // Node sends what was written on the next tick.
      if (events) process.nextTick(() => events.feed(decoder.write(chunk)));
      else chunks.push(chunk);
    });
  });
  await new Promise((resolve) => process.nextTick(resolve));
  if (!events) deliver(new TextDecoder().decode(Buffer.concat(chunks)));
}

/** Relays a stream an event at a time, so that `judge` can hold one back. */
export async function relayEvents(
  answer: Dispatcher.ResponseData,
  outgoing: ServerResponse,
  judge: (message: Message, pass: () => void) => void,
) {
  const field = (name: string, value: string | undefined) => (value === undefined ? '' : `${name}: ${value}\n`);
  const parser = createParser({
    maxBufferSize: MAX_RESULT_BYTES,
    onRetry: (retry) => write(outgoing, field('retry', String(retry))),
    onComment: (comment) => write(outgoing, `: ${comment}\n\n`),
    onEvent: ({ id, event, data }) =>
      judge(messagesOf(data).single ?? {}, () =>
        write(outgoing, field('id', id) + field('event', event) + dataLines(data)),
      ),
  });
  const decoder = new StringDecoder();
  for await (const chunk of answer.body as AsyncIterable<Buffer>) parser.feed(decoder.write(chunk));
  outgoing.end();
}
