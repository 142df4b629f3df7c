import { messageOf } from '@forerun/engine/events';
import type { HttpBindings } from '@hono/node-server';
import { z } from 'zod';
import { ServerError } from '../errors';
import { readJsonBytes } from '../http/body';

const MAX_BYTES = 8 * 2 ** 20;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ServerError('BAD_REQUEST', `The body is not JSON: ${messageOf(error)}`);
  }
}

export async function readBody<Schema extends z.ZodType>(bindings: HttpBindings, schema: Schema) {
  const { data, error } = schema.safeParse(parse((await readJsonBytes(bindings, MAX_BYTES)).toString()));
  if (error) throw new ServerError('BAD_REQUEST', z.prettifyError(new z.ZodError(error.issues.slice(0, 5))));
  return data;
}
