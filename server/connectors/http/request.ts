import { badArguments, valuesOf } from '../connector';
import { HEADER_VALUE, PLACEHOLDER, wireName, type Operation, type Parameter } from './definition';

export interface OutgoingRequest {
  method: Operation['method'];
  url: URL;
  headers: Record<string, string>;
  body?: string;
}

function textOf(name: string, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => textOf(name, item)).join(',');
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw badArguments(`The argument "${name}" must be text, a number or a list of those.`);
}

function encoded(name: string, text: string): string {
  try {
    return encodeURIComponent(text);
  } catch {
    throw badArguments(`The argument "${name}" is not valid Unicode.`);
  }
}

function pairsOf(parameter: Parameter, value: unknown, taken: Set<string>): string[] {
  const { name, separator, deepObject } = parameter;
  const pair = (key: string, item: unknown) => `${encoded(name, key)}=${encoded(name, textOf(name, item))}`;
  if (Array.isArray(value)) {
    const items = value.map((item) => textOf(name, item));
    return (separator ? [items.join(separator)] : items).map((item) => pair(wireName(parameter), item));
  }
  if (typeof value !== 'object' || parameter.schema.type !== 'object') return [pair(wireName(parameter), value)];
  return Object.entries(value ?? {}).map(([key, item]) => {
    if (deepObject) return pair(`${wireName(parameter)}[${key}]`, item);
    if (taken.has(key) || key === '_method') throw badArguments(`The argument "${name}" may not set "${key}".`);
    return pair(key, item);
  });
}

function pathOf(template: string, values: Map<string, string>): string {
  const fill = (part: string) => part.replace(PLACEHOLDER, (_, name: string) => values.get(name) ?? '');
  const [path = '', ...query] = template.split('?');
  const segments = path.split('/').map((segment) => {
    const filled = fill(segment);
    // No escape keeps these from naming another resource.
    if (filled !== segment && /^\.{0,2}$/.test(filled))
      throw badArguments(`${segment} in the path cannot be "${filled}".`);
    return filled;
  });
  return [segments.join('/'), ...query.map(fill)].join('?');
}

/** The request for one call. Whatever the arguments hold, they stay values. */
export function requestOf(base: string, operation: Operation, args: unknown): OutgoingRequest {
  const { method, parameters, bodyType } = operation;
  const values = valuesOf(parameters, args);
  const given = parameters.map((parameter, index) => ({ parameter, value: values[index] }));
  const within = (place: Parameter['in']) =>
    given.filter(({ parameter, value }) => parameter.in === place && value != null);

  const inPath = within('path').map(({ parameter, value }): [string, string] => [
    wireName(parameter),
    encoded(parameter.name, textOf(parameter.name, value)),
  ]);
  const url = new URL(base.replace(/\/+$/, '') + pathOf(operation.path, new Map(inPath)));
  const taken = new Set([...url.searchParams.keys(), ...parameters.map(wireName)]);
  const pairsIn = (place: Parameter['in']) =>
    within(place).flatMap(({ parameter, value }) => pairsOf(parameter, value, taken));
  url.search = [url.search.slice(1), ...pairsIn('query')].filter(Boolean).join('&');

  const headers: Record<string, string> = {};
  for (const { parameter, value } of within('header')) {
    const text = textOf(parameter.name, value);
    if (!HEADER_VALUE.test(text)) throw badArguments(`"${parameter.name}" goes in a header, which holds plain ASCII.`);
    headers[wireName(parameter).toLowerCase()] = text;
  }

  const inBody = given.filter(({ parameter }) => parameter.in.endsWith('body'));
  if (!inBody.length) return { method, url, headers };
  if (bodyType === 'form') {
    headers['content-type'] = 'application/x-www-form-urlencoded';
    return { method, url, headers, body: [...pairsIn('body'), ...pairsIn('whole-body')].join('&') };
  }
  headers['content-type'] = 'application/json';
  const whole = inBody.find(({ parameter }) => parameter.in === 'whole-body');
  const fields = inBody.map(({ parameter, value }) => [wireName(parameter), value]);
  return { method, url, headers, body: JSON.stringify(whole ? whole.value : Object.fromEntries(fields)) };
}
