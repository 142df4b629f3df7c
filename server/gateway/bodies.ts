import { ServerError } from '../errors';
import type { GatewayContext } from './caller';

const MAX_BODY_BYTES = 8 * 2 ** 20;
const MAX_HELD_BYTES = 64 * 2 ** 20;
/** Requests this small are never turned away because of others' large ones. */
const SMALL_BYTES = 64 * 2 ** 10;

/** Reads requests within a limit for each, and another for all that are still being answered. */
export class Bodies {
  #held = 0;

  /** Uses Node's own stream: Hono's limit would first wrap it in a web stream, which costs more than the rest of a call. */
  read({ env: { incoming, outgoing } }: GatewayContext): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const take = (chunk: Buffer) => {
        const refusal = this.#refusalOf(size + chunk.length, Number(incoming.headers['content-length'] ?? 0));
        if (refusal) return (incoming.off('data', take), reject(refusal));
        chunks.push(chunk);
        size += chunk.length;
        this.#held += chunk.length;
      };
      outgoing.once('close', () => {
        incoming.off('data', take);
        this.#held -= size;
      });
      incoming.on('data', take).on('end', () => resolve(Buffer.concat(chunks.splice(0))));
      incoming.on('error', () => reject(new ServerError('BAD_REQUEST', 'The request was cut short.')));
    });
  }

  #refusalOf(size: number, declared: number) {
    if (Math.max(size, declared) > MAX_BODY_BYTES)
      return new ServerError('PAYLOAD_TOO_LARGE', 'A request may hold at most 8 MB.');
    if (size <= SMALL_BYTES || this.#held < MAX_HELD_BYTES) return undefined;
    return new ServerError('SERVICE_UNAVAILABLE', 'Large requests of 64 MB in all are under way. Try again.');
  }
}
