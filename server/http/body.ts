import { getHeapStatistics } from 'node:v8';
import type { HttpBindings } from '@hono/node-server';
import { ServerError } from '../errors';

export const KB = 1024;
export const MB = 1024 * KB;

/** A body up to this size is never turned away for want of room. */
const SMALL_BYTES = 64 * KB;
const MAX_JSON_VALUES = 500_000;

/** A body takes many times its size once parsed and copied. Node sets its heap limit from the container's. */
const MAX_HELD_BYTES = Math.max(16 * MB, Math.min(256 * MB, getHeapStatistics().heap_size_limit / 32));
let heldBytes = 0;

const shown = (bytes: number) => (bytes < MB ? `${bytes / KB} kB` : `${bytes / MB} MB`);

/** A request's whole body. It counts against a budget that all requests share, until its answer has been sent. */
export function readBytes({ incoming, outgoing }: HttpBindings, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let [size, held] = [0, 0];
    const cutShort = () => reject(new ServerError('BAD_REQUEST', 'The request was cut short.'));
    if (outgoing.destroyed) return cutShort();
    outgoing.once('close', () => (heldBytes -= held));

    function refuse(refusal: ServerError) {
      incoming.off('data', take);
      heldBytes -= held;
      chunks.length = held = 0;
      reject(refusal);
    }
    const tooLarge = () =>
      refuse(new ServerError('PAYLOAD_TOO_LARGE', `A request here may hold at most ${shown(maxBytes)}.`));
    function take(chunk: Buffer) {
      if ((size += chunk.length) > maxBytes) return tooLarge();
      chunks.push(chunk);
      if (size <= SMALL_BYTES || outgoing.destroyed) return;
      heldBytes += size - held;
      held = size;
      if (heldBytes <= MAX_HELD_BYTES) return;
      outgoing.setHeader('Retry-After', '1');
      refuse(new ServerError('TOO_MANY_REQUESTS', 'Too many large requests are under way. Try again in a moment.'));
    }

    if (Number(incoming.headers['content-length']) > maxBytes) return tooLarge();
    // Node's own stream: wrapping it in a web stream costs more than the rest of a call.
    incoming.on('data', take).on('error', cutShort);
    incoming.on('end', () => resolve(Buffer.concat(chunks.splice(0))));
  });
}

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

export function countJsonValues(json: Buffer) {
  let values = 0;
  for (let at = 0, inString = false; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (byte === BACKSLASH) at++;
    else if (!inString && (byte === COMMA || byte === BRACKET || byte === BRACE)) values++;
  }
  return values;
}

/** `readBytes` for a body that will be parsed as JSON, where two bytes can ask for a hundred of memory. */
export async function readJsonBytes(bindings: HttpBindings, maxBytes: number) {
  const body = await readBytes(bindings, maxBytes);
  if (body.length <= MAX_JSON_VALUES || countJsonValues(body) <= MAX_JSON_VALUES) return body;
  throw new ServerError(
    'PAYLOAD_TOO_LARGE',
    `A request may hold at most ${MAX_JSON_VALUES.toLocaleString('en')} JSON values.`,
  );
}
