import type { Context } from 'hono';
import type { KeyEnv } from '../access';
import { ServerError } from '../errors';
import { MB, readJsonBytes } from '../http/body';

export type GatewayContext = Context<KeyEnv>;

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

export const readBody = (c: GatewayContext) => readJsonBytes(c.env, 8 * MB);

/** Aborts if the client goes before it has its answer. */
export function departureOf({ env: { outgoing } }: GatewayContext): AbortController {
  const controller = new AbortController();
  outgoing.once('close', () => outgoing.writableEnded || controller.abort());
  return controller;
}
