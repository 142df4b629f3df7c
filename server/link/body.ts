import type { HonoRequest } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { messageOf, ServerError } from '../errors';

export const limitBody = (maxSize: number) =>
  bodyLimit({
    maxSize,
    onError() {
      throw new ServerError('PAYLOAD_TOO_LARGE', `A request here may hold at most ${maxSize / 1024} kB.`);
    },
  });

export async function readBody<Schema extends z.ZodType>(request: HonoRequest, schema: Schema) {
  const body: unknown = await request.json().catch((error: unknown) => {
    throw new ServerError('BAD_REQUEST', `The body is not JSON: ${messageOf(error)}`);
  });
  const { data, error } = schema.safeParse(body);
  if (error) throw new ServerError('BAD_REQUEST', z.prettifyError(new z.ZodError(error.issues.slice(0, 5))));
  return data;
}
