import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { MB } from '../limits';
import { BadLog } from '../problems';

const GZIP_FIRST_BYTE = 0x1f;

/** The bytes, inflated if they are gzip, and refused as soon as they pass `maxBytes`. */
export async function* inflated(source: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  const whole = (async function* () {
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => chunks };
  })();
  const plain: AsyncIterable<Uint8Array> =
    first.value[0] === GZIP_FIRST_BYTE
      ? pipeline(Readable.from(whole), createGunzip({ chunkSize: 256 * 1024 }), () => {})
      : whole;
  let size = 0;
  try {
    for await (const chunk of plain) {
      size += chunk.length;
      if (size > maxBytes)
        throw new BadLog(`larger than the limit of ${maxBytes / MB} MB, counted after inflating`, 'PAYLOAD_TOO_LARGE');
      yield chunk;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith('Z_') ? new BadLog(`damaged gzip (${message})`) : error;
  }
}

export async function* decoded(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for await (const chunk of bytes) {
    let text;
    try {
      text = decoder.decode(chunk, { stream: true });
    } catch {
      throw new BadLog('not UTF-8 text. Save it as UTF-8 JSON, plain or gzipped');
    }
    yield text;
  }
}
