import { z } from 'zod';
import { namedOnce, parameterFields, toolFields } from '../connector';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,128}$/;
export const HEADER_VALUE = /^[\t -~]*$/;
export const PLACEHOLDER = /\{([^{}]+)\}/g;

/** Headers that decide where a request goes, which method it counts as, or whether it is a speculation. */
const RESERVED =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|content-(length|type)|accept-encoding|forwarded|sec-purpose|(proxy|mcp|x-forwarded|x-speculative)-.*|x-agent-speculative|x-(http-)?method(-override)?|x-(original|rewrite)-url)$/i;
const CREDENTIAL = /auth|cookie|secret|password|(api|access|subscription|private)[-_]?(key|token)|^(x-)?(key|token)$/i;

export const isPlainHeader = (name: string) => HEADER_NAME.test(name) && !RESERVED.test(name) && !CREDENTIAL.test(name);

export const staticHeadersSchema = z
  .record(z.string(), z.coerce.string<string>().max(2000).regex(HEADER_VALUE, 'a header holds plain ASCII'))
  .superRefine((headers, context) => {
    for (const name of Object.keys(headers).filter((header) => !isPlainHeader(header))) {
      const advice = CREDENTIAL.test(name) ? 'looks like a credential: use a secret' : 'cannot be set';
      context.addIssue({ code: 'custom', message: `the header "${name}" ${advice}` });
    }
  });

export const authSchema = z.strictObject({
  secret: z.string().min(1).max(64),
  header: z
    .string()
    .refine((name) => HEADER_NAME.test(name) && !RESERVED.test(name), 'this header cannot carry a secret')
    .default('Authorization'),
  /** The word before the secret. By default `Bearer` in `Authorization`, and none in any other header. */
  scheme: z
    .string()
    .regex(/^\w{0,32}$/)
    .optional(),
});

export const parameterSchema = z.strictObject({
  ...parameterFields,
  /** `body` is one field of the request's body, and `whole-body` all of it. */
  in: z.enum(['path', 'query', 'header', 'body', 'whole-body']).default('query'),
  /** The name on the wire, where it differs from the argument's. */
  as: z.string().min(1).max(128).optional(),
  /** Joins a list in a query into one value. By default the name is repeated. */
  separator: z.enum([',', ' ', '|']).optional(),
  /** Sends an object in a query as `name[key]=value`. By default it goes as `key=value`. */
  deepObject: z.boolean().optional(),
});

const fields = z.strictObject({
  ...toolFields,
  method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).default('GET'),
  path: z
    .string()
    .max(2000)
    .regex(/^\/(?:[^{}#\\\s]|\{[^{}]+\})*$/, 'a path looks like /orders/{order_id}'),
  parameters: z.array(parameterSchema).max(200).default([]),
  bodyType: z.enum(['json', 'form']).default('json'),
});

export type Operation = z.output<typeof fields>;
export type Parameter = z.output<typeof parameterSchema>;
export type Auth = z.output<typeof authSchema>;

export const wireName = (parameter: Parameter) => parameter.as ?? parameter.name;
const placeholdersOf = (path: string) => [...new Set([...path.matchAll(PLACEHOLDER)].map(([, name = '']) => name))];

/** A placeholder needs no entry of its own among the parameters. */
function withPathParameters(operation: Operation): Operation {
  const placeholders = placeholdersOf(operation.path);
  const parameters = [...operation.parameters];
  for (const name of placeholders) {
    if (parameters.some((parameter) => parameter.in === 'path' && wireName(parameter) === name)) continue;
    const index = parameters.findIndex((parameter) => wireName(parameter) === name);
    const listed = parameters[index] ?? parameterSchema.parse({ name });
    parameters[index < 0 ? parameters.length : index] = { ...listed, in: 'path', required: true };
  }
  return { ...operation, parameters };
}

function problemOf({ method, path, parameters }: Operation): string | undefined {
  if (!namedOnce(parameters)) return 'two parameters have one name';
  const inBody = parameters.filter((parameter) => parameter.in.endsWith('body'));
  if (method === 'GET' && inBody.length) return 'a GET has no body';
  if (inBody.length > 1 && inBody.some((parameter) => parameter.in === 'whole-body')) {
    return 'a whole-body parameter must be the only one in the body';
  }
  for (const parameter of parameters) {
    const name = wireName(parameter);
    if (parameter.in === 'header' && !isPlainHeader(name)) return `an argument may not set the header "${name}"`;
    if (parameter.in === 'path' && !placeholdersOf(path).includes(name)) return `the path has no {${name}}`;
  }
  return undefined;
}

export const operationSchema = fields.overwrite(withPathParameters).superRefine((operation, context) => {
  const message = problemOf(operation);
  if (message) context.addIssue({ code: 'custom', message });
});
