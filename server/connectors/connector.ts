import type { Tool } from '@forerun/engine';
import { messageOf } from '@forerun/engine/events';
import { z } from 'zod';
import { ServerError } from '../errors';

export const MAX_TOOLS = 1000;
export const MAX_RESULT_BYTES = 64 * 2 ** 20;

/** Shadow headers may send a speculation to a replica, so none starts this soon after a write. */
export const REPLICA_LAG_MS = 1000;

/** An upstream, turned into tools. Opening one makes no request. */
export interface Connector {
  /** The tools as the upstream has them now. */
  listTools(): Promise<Tool[]>;
  /** Calls under way are left to finish, unless `now`. */
  close(now: boolean): Promise<void>;
}

/** A call that did not reach its upstream, or that the upstream refused. The engine backs off on 429 and 503. */
export class UpstreamError extends Error {
  override readonly name = 'UpstreamError';
  readonly status?: number;
  readonly retryAfterMs?: number;

  constructor(message: string, details: { status?: number; retryAfterMs?: number } = {}) {
    super(message);
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
  }
}

/** Node reports a refused connection to a name of several addresses with no message of its own. */
export const causeOf = (error: unknown): string =>
  error instanceof AggregateError && !error.message ? error.errors.map(messageOf).join('; ') : messageOf(error);

/** The caller's fault, so the status keeps it from counting against the upstream's health. */
export const badArguments = (message: string) =>
  Object.assign(new ServerError('BAD_REQUEST', message), { status: 400 });

export const toolFields = {
  name: z.string().regex(/^[\w.-]{1,96}$/, 'use up to 96 letters, digits, dots, dashes and underscores'),
  description: z.string().max(10_000).default(''),
};

export const parameterFields = {
  name: z.string().min(1).max(128),
  required: z.boolean().default(true),
  schema: z.record(z.string(), z.json()).default({ type: 'string' }),
};

interface Parameter {
  name: string;
  required: boolean;
  schema: object;
}

export const namedOnce = (parameters: Parameter[]) =>
  new Set(parameters.map(({ name }) => name)).size === parameters.length;

export const inputSchemaOf = (parameters: Parameter[]) => ({
  type: 'object',
  properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
  required: parameters.filter(({ required }) => required).map(({ name }) => name),
  additionalProperties: false,
});

const MAX_ARGUMENT_DEPTH = 100;

/** An integer past 2^53 was rounded when it was parsed, and would now name some other record. */
export function assertExact(value: unknown, name = 'the arguments', depth = 0): void {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw badArguments(`The number in "${name}" is too large to be exact. Send it as text.`);
  }
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_ARGUMENT_DEPTH)
    throw badArguments(`Arguments may be nested ${MAX_ARGUMENT_DEPTH} levels deep at most.`);
  for (const [key, inner] of Object.entries(value)) assertExact(inner, Array.isArray(value) ? name : key, depth + 1);
}

/** Each parameter's value. A misspelt filter is refused, since leaving it out would answer another question. */
export function valuesOf(parameters: Parameter[], args: unknown): unknown[] {
  if (args != null && (typeof args !== 'object' || Array.isArray(args))) {
    throw badArguments('The arguments must be an object.');
  }
  assertExact(args);
  const given = new Map<string, unknown>(Object.entries(args ?? {}));
  const names = parameters.map(({ name }) => name);
  const stray = given.keys().find((name) => !names.includes(name));
  if (stray !== undefined) {
    throw badArguments(`There is no argument "${stray}". This tool takes: ${names.join(', ') || 'nothing'}.`);
  }
  return parameters.map(({ name, required }) => {
    if (required && given.get(name) === undefined) throw badArguments(`The argument "${name}" is missing.`);
    return given.get(name);
  });
}
