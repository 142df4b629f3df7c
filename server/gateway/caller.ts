import type { Context } from 'hono';
import type { KeyEnv } from '../access';
import { ServerError } from '../errors';

export type GatewayContext = Context<KeyEnv>;

export const MAX_BODY_BYTES = 16 * 2 ** 20;
export const MAX_NAME_LENGTH = 200;

export interface Caller {
  projectId: string;
  /** The API key, and the end user if the agent names one. */
  principal: string;
  agent: string;
}

export function labelOf(value: unknown, what: string): string | undefined {
  if (value === undefined || value === '') return undefined;
  if (typeof value === 'string' && value.length <= MAX_NAME_LENGTH) return value;
  throw new ServerError('BAD_REQUEST', `${what} must be text of at most ${MAX_NAME_LENGTH} characters.`);
}

export const headerLabel = (c: GatewayContext, name: string) =>
  labelOf(c.env.incoming.headers[name.toLowerCase()], name);

export function callerOf(c: GatewayContext): Caller {
  const { id, projectId, name } = c.var.key;
  const user = headerLabel(c, 'X-Forerun-User');
  return {
    projectId,
    principal: user === undefined ? id : `${id}/${user}`,
    agent: headerLabel(c, 'X-Forerun-Agent') ?? name,
  };
}

/** Reads Node's own stream: Hono's limit would first wrap it in a web stream, which costs more than the rest of a call. */
export function readBody({ env: { incoming } }: GatewayContext): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = () => reject(new ServerError('PAYLOAD_TOO_LARGE', 'A request may hold at most 16 MB.'));
    if (Number(incoming.headers['content-length']) > MAX_BODY_BYTES) return tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => ((size += chunk.length) > MAX_BODY_BYTES ? tooLarge() : chunks.push(chunk)));
    incoming.on('end', () => resolve(Buffer.concat(chunks)));
    incoming.on('error', () => reject(new ServerError('BAD_REQUEST', 'The request was cut short.')));
  });
}

/** Aborts if the client goes before it has its answer. */
export function departureOf({ env: { outgoing } }: GatewayContext): AbortController {
  const controller = new AbortController();
  outgoing.once('close', () => outgoing.writableEnded || controller.abort());
  return controller;
}
