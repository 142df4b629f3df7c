import { z } from 'zod';
import { urlSchema } from '../address';
import { namedOnce, parameterFields, toolFields } from '../connector';

export const databaseUrlSchema = urlSchema(['postgres:', 'postgresql:'], (url) => {
  if (!url.username || url.pathname.length < 2) return 'name a user and a database: postgres://reader@host/erp';
  // The driver's other options can name another host, or a file to read.
  return (
    !/^(\?sslmode=(disable|require|verify-full))?$/.test(url.search) &&
    'the only option is sslmode=disable, require or verify-full'
  );
});

export const statementSchema = z.strictObject({
  ...toolFields,
  /** One query. `$1` is the first parameter, `$2` the second. */
  statement: z.string().trim().min(1).max(100_000),
  parameters: z
    .array(z.strictObject(parameterFields))
    .max(200)
    .refine(namedOnce, 'two parameters have one name')
    .default([]),
});

export type Statement = z.output<typeof statementSchema>;
