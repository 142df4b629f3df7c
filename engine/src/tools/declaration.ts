import { z } from 'zod';
import type { ToolDeclaration } from '../api';
import { ForerunError } from '../errors';
import { digestOf } from '../fingerprint';
import { toolSettingsSchema } from '../policy';
import type { Tool } from '../tool';
import { jsonSchemaOf } from './input-schema';

const toolSchema = toolSettingsSchema.extend({
  name: z.string().min(1).max(256),
  description: z.string().nullish(),
  upstream: z.string().optional(),
  binding: z.string().optional(),
  suggestsReadOnly: z.boolean().optional(),
  handler: z.custom((value) => typeof value === 'function', 'Invalid input: expected a function'),
});

/** A tool as data, or an error that says what is wrong with it. */
export function declarationOf(tool: Tool): ToolDeclaration {
  const parsed = toolSchema.safeParse(tool);
  if (!parsed.success) {
    const name = (tool as Partial<Tool> | undefined)?.name;
    throw new ForerunError('invalid-tool', `Invalid tool "${name}":\n${z.prettifyError(parsed.error)}`);
  }
  const { handler, binding, description, ...declared } = parsed.data;
  const schema = jsonSchemaOf(tool.inputSchema);
  // A schema may hold bounds that JSON cannot carry exactly; its text will do then.
  const shape = digestOf(schema ?? null) ?? JSON.stringify(schema);
  const identity = digestOf([declared.name, declared.upstream ?? null, binding ?? null, shape]) ?? '';
  return { ...declared, description: description ?? '', schema, identity };
}
