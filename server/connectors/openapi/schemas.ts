import { isRecord } from '@forerun/engine/events';

const MAX_DEPTH = 8;
const MAX_NODES = 500;
const MAX_HOPS = 20;

export type Node = Record<string, unknown>;

/** Follows `$ref` within the document. Nothing outside it is ever fetched. */
export function resolve(document: Node, start: unknown): Node {
  let node = start;
  for (let hops = 0; isRecord(node) && typeof node.$ref === 'string'; hops++) {
    const { $ref: reference, ...siblings } = node;
    if (!reference.startsWith('#/')) throw new Error(`it refers to ${reference}, outside the document`);
    const keys = reference
      .split('/')
      .slice(1)
      .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));
    const target = keys.reduce<unknown>((inner, key) => (inner as Node | undefined)?.[key], document);
    if (!isRecord(target) || hops > MAX_HOPS) throw new Error(`${reference} leads nowhere`);
    node = { ...target, ...siblings };
  }
  return isRecord(node) ? node : {};
}

const KEPT =
  /^(type|enum|const|default|description|format|pattern|required|uniqueItems|multipleOf|(min|max)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum)$/;

/** OpenAPI 3.0 spells null and open bounds in its own way. */
function fromOpenApi30(schema: Node, nullable: unknown) {
  if (nullable === true && typeof schema.type === 'string') schema.type = [schema.type, 'null'];
  for (const [open, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof schema[open] !== 'boolean') continue;
    if (schema[open] && bound in schema) schema[open] = schema[bound];
    else delete schema[open];
  }
  if (!Array.isArray(schema.required)) delete schema.required;
}

/** A JSON Schema that stands alone. Whatever is recursive, very deep or very large accepts any value from there on. */
export function inlineSchema(document: Node, root: unknown): Node {
  let nodes = 0;
  const inline = (node: unknown, above: unknown[]): Node => {
    const mark = (isRecord(node) && node.$ref) || node;
    if (above.includes(mark) || above.length > MAX_DEPTH || ++nodes > MAX_NODES) return {};
    const source = resolve(document, node);
    const inner = (child: unknown) => inline(child, [...above, mark]);
    const schema = Object.fromEntries(Object.entries(source).filter(([key]) => KEPT.test(key)));
    fromOpenApi30(schema, source.nullable);
    if (isRecord(source.properties)) {
      const all = Object.entries(source.properties);
      const setByServer = new Set(
        all.filter(([, child]) => resolve(document, child).readOnly === true).map(([key]) => key),
      );
      schema.properties = Object.fromEntries(
        all.filter(([key]) => !setByServer.has(key)).map(([key, child]) => [key, inner(child)]),
      );
      if (Array.isArray(schema.required))
        schema.required = schema.required.filter((key: string) => !setByServer.has(key));
    }
    for (const key of ['items', 'additionalProperties']) {
      if (key in source) schema[key] = typeof source[key] === 'boolean' ? source[key] : inner(source[key]);
    }
    // `oneOf` could reject a right value once two of its branches have been cut short.
    for (const [key, into] of [
      ['allOf', 'allOf'],
      ['anyOf', 'anyOf'],
      ['oneOf', 'anyOf'],
    ] as const) {
      if (Array.isArray(source[key])) schema[into] = source[key].map(inner);
    }
    return schema;
  };
  return inline(root, []);
}
