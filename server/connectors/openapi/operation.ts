import { isRecord } from '@forerun/engine/events';
import type { z } from 'zod';
import { isPlainHeader, operationSchema, type Operation, type parameterSchema } from '../http/definition';
import { inlineSchema, resolve, type Node } from './schemas';

type Draft = z.input<typeof parameterSchema> | (Node & { name: string });

const SEPARATORS: Record<string, string> = { form: ',', spaceDelimited: ' ', pipeDelimited: '|' };
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textOf = (value: unknown) => (typeof value === 'string' ? value.trim() : '');

function parameterOf(document: Node, source: Node): Draft[] {
  const [name, place, style] = [String(source.name), textOf(source.in), textOf(source.style)];
  const required = source.required === true || place === 'path';
  // Credentials come from a secret, never from the model.
  if (place === 'header' && !isPlainHeader(name)) return [];
  if (place === 'cookie' && !required) return [];
  if (place === 'cookie') throw new Error(`it needs the cookie "${name}"`);
  const schema = inlineSchema(document, source.schema ?? { type: 'string' });
  if (source.description) schema.description = textOf(source.description);
  const explode = source.explode ?? (!style || style === 'form');
  if (['matrix', 'label'].includes(style) || (schema.type === 'object' && !explode && style !== 'deepObject')) {
    throw new Error(`the style of "${name}" is not supported`);
  }
  const separator = place === 'query' && !explode ? SEPARATORS[style || 'form'] : undefined;
  return [
    {
      name,
      in: place,
      required,
      schema,
      ...(separator && { separator }),
      ...(style === 'deepObject' && { deepObject: true }),
    },
  ];
}

function bodyOf(document: Node, requestBody: Node): { bodyType?: string; parameters: Draft[] } {
  const content = resolve(document, requestBody.content);
  const types = Object.keys(content);
  const json = types.find((type) => /^(application\/json|\*\/\*)/.test(type));
  const type = json ?? types.find((candidate) => candidate.startsWith('application/x-www-form-urlencoded'));
  if (!types.length) return { parameters: [] };
  if (!type) throw new Error(`its body is ${types.join(' or ')}`);
  const schema = inlineSchema(document, resolve(document, content[type]).schema);
  const bodyType = json ? 'json' : 'form';
  const fields = Object.entries(isRecord(schema.properties) ? schema.properties : {});
  if (!fields.length || schema.allOf || schema.anyOf || schema.additionalProperties) {
    return {
      bodyType,
      parameters: [{ name: 'body', in: 'whole-body', required: requestBody.required === true, schema }],
    };
  }
  const parameters = fields.map(([name, field]) => ({
    name,
    in: 'body',
    required: listOf(schema.required).includes(name),
    schema: field,
    ...(!json && { deepObject: true }),
  }));
  return { bodyType, parameters };
}

/** One name may stand in the path and in the body, but names only one argument. */
const withDistinctNames = (parameters: Draft[]) =>
  parameters.map((parameter, index) =>
    parameters.findIndex(({ name }) => name === parameter.name) === index
      ? parameter
      : { ...parameter, name: `${String(parameter.in)}_${parameter.name}`, as: parameter.name },
  );

export const toolNameOf = (method: string, path: string, source: Node) =>
  (
    textOf(source.operationId)
      .replace(/[^\w.-]+/g, '_')
      .replace(/^_+|_+$/g, '') || `${method}${path}`.replace(/\W+/g, '_').replace(/_$/, '')
  ).slice(0, 90);

/** Throws a phrase that says why the operation cannot be a tool. */
export function operationOf(document: Node, at: { name: string; method: string; path: string; item: Node }): Operation {
  const source = resolve(document, at.item[at.method]);
  const listed = [...listOf(at.item.parameters), ...listOf(source.parameters)].map((node) => resolve(document, node));
  const overridden = new Map(listed.map((parameter) => [JSON.stringify([parameter.in, parameter.name]), parameter]));
  const body = bodyOf(document, at.method === 'get' ? {} : resolve(document, source.requestBody));
  const parameters = [
    ...[...overridden.values()].flatMap((parameter) => parameterOf(document, parameter)),
    ...body.parameters,
  ];
  const parsed = operationSchema.safeParse({
    name: at.name,
    description: [...new Set([textOf(source.summary), textOf(source.description)])]
      .filter(Boolean)
      .join('\n')
      .slice(0, 10_000),
    method: at.method.toUpperCase(),
    path: at.path,
    parameters: withDistinctNames(parameters),
    bodyType: body.bodyType,
  });
  if (!parsed.success) throw new Error(parsed.error.issues[0]?.message);
  return parsed.data;
}
