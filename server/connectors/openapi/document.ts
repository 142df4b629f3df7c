import { isRecord, messageOf } from '@forerun/engine/events';
import { ServerError } from '../../errors';
import type { Operation } from '../http/definition';
import { parseYaml } from '../yaml';
import { operationOf, toolNameOf } from './operation';
import { resolve, type Node } from './schemas';

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];
const MAX_OPERATIONS = 5000;
const MAX_DOCUMENT_BYTES = 20 * 2 ** 20;

export interface OpenApiReading {
  /** The first server that the document names, if its address is whole. */
  url?: string;
  operations: Operation[];
  /** The operations that cannot be tools, and why. */
  skipped: { name: string; reason: string }[];
}

function serverOf(document: Node): string | undefined {
  const server = resolve(document, Array.isArray(document.servers) ? document.servers[0] : undefined);
  const variables = resolve(document, server.variables);
  const url = String(server.url).replace(/\{(\w+)\}/g, (_, name: string) =>
    String(resolve(document, variables[name]).default),
  );
  return /^https?:\/\//.test(url) ? url : undefined;
}

/** The tools that an OpenAPI 3 document, in JSON or YAML, describes. */
export function readOpenApi(text: string): OpenApiReading {
  const refuse = (message: string) => new ServerError('BAD_REQUEST', message);
  if (text.length > MAX_DOCUMENT_BYTES) throw refuse('An OpenAPI document may be 20 MB at most.');
  const document = parseYaml(text, 'The OpenAPI document');
  if (!isRecord(document) || !String(document.openapi).startsWith('3')) {
    const isSwagger = isRecord(document) && 'swagger' in document;
    throw refuse(
      isSwagger
        ? 'This is Swagger 2. Convert it to OpenAPI 3 first.'
        : 'This is not an OpenAPI 3 document: it has no "openapi: 3.x" field.',
    );
  }
  const reading: OpenApiReading = { url: serverOf(document), operations: [], skipped: [] };
  const uses = new Map<string, number>();
  const attempt = (name: string, read: () => void) => {
    if (reading.operations.length >= MAX_OPERATIONS)
      throw refuse(`An OpenAPI document may have ${MAX_OPERATIONS} operations at most.`);
    try {
      read();
    } catch (error) {
      reading.skipped.push({ name, reason: messageOf(error) });
    }
  };
  for (const [path, node] of Object.entries(isRecord(document.paths) ? document.paths : {})) {
    let item: Node = {};
    if (path.startsWith('/')) attempt(path, () => (item = resolve(document, node)));
    for (const method of METHODS) {
      const source = item[method];
      if (!isRecord(source)) continue;
      const plain = toolNameOf(method, path, source);
      const use = (uses.get(plain) ?? 0) + 1;
      uses.set(plain, use);
      const name = use > 1 ? `${plain}_${use}` : plain;
      attempt(name, () => reading.operations.push(operationOf(document, { name, method, path, item })));
    }
  }
  return reading;
}
