import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { GatewayContext } from './caller';
import type { Bytes } from './stdio/pipe';

const KEEP_ALIVE_MS = 15_000;
const MAX_BACKLOG_BYTES = 64 * 2 ** 20;

const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

/** Writes to Node's response itself. A web `Response` would copy a large result twice more. */
export function sendJson(
  { env: { outgoing } }: GatewayContext,
  status: number,
  json: Bytes,
  headers?: OutgoingHttpHeaders,
) {
  const bytes = typeof json === 'string' ? Buffer.from(json) : json;
  outgoing
    .writeHead(status, { 'content-type': 'application/json', 'content-length': bytes.length, ...headers })
    .end(bytes);
  return RESPONSE_ALREADY_SENT;
}

export function openStream(outgoing: ServerResponse, headers?: OutgoingHttpHeaders) {
  outgoing.writeHead(200, { ...STREAM_HEADERS, ...headers }).flushHeaders();
  const keepAlive = setInterval(() => write(outgoing, ': keep-alive\n\n'), KEEP_ALIVE_MS).unref();
  outgoing.once('close', () => clearInterval(keepAlive));
}

/** A client that has stopped reading is cut off, not buffered for without end. */
export function write(outgoing: ServerResponse, data: Bytes) {
  if (outgoing.writableLength > MAX_BACKLOG_BYTES) outgoing.destroy();
  if (outgoing.writableEnded || outgoing.destroyed) return;
  outgoing.write(data);
}

export const dataLines = (data: string) => `data: ${data.trimEnd().replace(/\r\n?|\n/g, '\ndata: ')}\n\n`;
