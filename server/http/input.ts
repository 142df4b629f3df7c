import { messageOf } from '@forerun/engine';
import { z } from 'zod';
import { ServerError } from '../errors';

const MAX_ISSUES_SHOWN = 5;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ServerError('BAD_REQUEST', `The body is not JSON: ${messageOf(error)}`);
  }
}

/** A JSON body as `schema` reads it, or a refusal that says what is wrong. An empty one counts as `{}`. */
export function parseInput<Schema extends z.ZodType>(body: Uint8Array, schema: Schema): z.output<Schema> {
  const { data, error } = schema.safeParse(parseJson(new TextDecoder().decode(body) || '{}'));
  if (!error) return data;
  throw new ServerError('BAD_REQUEST', z.prettifyError(new z.ZodError(error.issues.slice(0, MAX_ISSUES_SHOWN))));
}
