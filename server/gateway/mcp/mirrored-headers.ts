import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '@forerun/engine/events';
import { metaOf, VERSION_KEY, type Request } from '../../connectors/mcp/message';

const BASE64 = /^=\?base64\?((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)\?=$/;
const WRAPPED = /^=\?base64\?.*\?=$/;
const NAMED_BY: Record<string, string> = {
  tools: 'name',
  prompts: 'name',
  events: 'name',
  resources: 'uri',
  tasks: 'taskId',
};

function* parameters(schema: unknown, value: unknown): Generator<[string, unknown]> {
  if (!isRecord(schema)) return;
  if (typeof schema['x-mcp-header'] === 'string') yield [`mcp-param-${schema['x-mcp-header'].toLowerCase()}`, value];
  if (!isRecord(schema.properties) || !isRecord(value)) return;
  for (const [key, inner] of Object.entries(schema.properties)) yield* parameters(inner, value[key]);
}

/** Revision 2026-07-28 repeats these parts of a request's body in its headers, for proxies to route by. */
function mirrored(request: Request, inputSchema: unknown) {
  const { method, params = {} } = request;
  const all: [string, unknown][] = [
    ['mcp-protocol-version', metaOf(request)[VERSION_KEY]],
    ['mcp-method', method],
    ['mcp-name', params[NAMED_BY[method.split('/')[0] ?? ''] ?? '']],
    ...parameters(inputSchema, params.arguments),
  ];
  return all.filter(
    (entry): entry is [string, string | number | boolean] => entry[1] != null && typeof entry[1] !== 'object',
  );
}

const encode = (text: string) =>
  /^[!-~]([ -~]*[!-~])?$/.test(text) && !WRAPPED.test(text)
    ? text
    : `=?base64?${Buffer.from(text).toString('base64')}?=`;

function decode(header: string) {
  if (!WRAPPED.test(header)) return header;
  const payload = BASE64.exec(header)?.[1];
  return payload === undefined ? undefined : Buffer.from(payload, 'base64').toString();
}

export const mirroredHeaders = (request: Request, inputSchema: unknown): Record<string, string> =>
  Object.fromEntries(mirrored(request, inputSchema).map(([name, value]) => [name, encode(String(value))]));

/** The first header that is missing, or that disagrees with the body. */
export function mismatchedHeader(
  request: Request,
  inputSchema: unknown,
  headers: IncomingHttpHeaders,
): string | undefined {
  return mirrored(request, inputSchema).find(([name, value]) => {
    const header = headers[name];
    const given = typeof header === 'string' ? decode(header) : undefined;
    return typeof value === 'number' ? !given || Number(given) !== value : given !== String(value);
  })?.[0];
}
