import { toolSettingsSchema } from '@forerun/engine';
import { z } from 'zod';
import { addressSchema } from './address';
import { MAX_TOOLS } from './connector';
import { authSchema, operationSchema, staticHeadersSchema } from './http/definition';
import { databaseUrlSchema, statementSchema } from './sql/definition';

export const connectorNameSchema = z
  .string()
  .regex(/^[a-z\d][\w-]{0,63}$/i, 'use up to 64 letters, digits, dashes and underscores');

const toolsOf = <Item extends z.ZodType<{ name: string }>>(item: Item) =>
  z
    .array(item)
    .min(1, 'add at least one tool')
    .max(MAX_TOOLS)
    .superRefine((tools, context) => {
      const twice = tools.find(({ name }, index) => tools.findIndex((other) => other.name === name) !== index);
      if (twice) context.addIssue({ code: 'custom', message: `two tools are named "${twice.name}"` });
    });

const common = {
  name: connectorNameSchema,
  /** Put before each tool's name, where two connectors would otherwise clash. */
  prefix: z
    .string()
    .regex(/^[\w.-]{0,32}$/, 'use up to 32 letters, digits, dots, dashes and underscores')
    .default(''),
  /** How long a real call may take. */
  callTimeoutMs: z.int().min(1).max(3_600_000).default(60_000),
};

const overHttp = { url: addressSchema, auth: authSchema.optional(), headers: staticHeadersSchema.default({}) };

const httpSchema = z.strictObject({
  kind: z.literal('http'),
  ...common,
  ...overHttp,
  replicaUrl: addressSchema.optional(),
  tools: toolsOf(operationSchema),
});

const sqlSchema = z.strictObject({
  kind: z.literal('sql'),
  ...common,
  url: databaseUrlSchema,
  replicaUrl: databaseUrlSchema.optional(),
  /** The secret that holds the password. */
  secret: z.string().max(64).optional(),
  maxRows: z.int().min(1).max(100_000).default(1000),
  tools: toolsOf(statementSchema),
});

/** True lets all principals use one connection, which is safe only for a server that remembers nothing of its client. */
const shared = z.boolean().default(false);

const mcpSchema = z.strictObject({ kind: z.literal('mcp'), ...common, ...overHttp, shared });

const commandSchema = z.strictObject({
  kind: z.literal('mcp-stdio'),
  ...common,
  command: z.array(z.string()).min(1),
  env: z.record(z.string(), z.coerce.string()).default({}),
  /** Variables of Forerun's own environment that the command may read. */
  passEnv: z.array(z.string()).default([]),
  maxProcesses: z.int().min(1).max(1000).default(32),
  shared,
});

/** What a web request may define. It names no command and no file, and grants no permission. */
export const consoleDefinitionSchema = z.discriminatedUnion('kind', [httpSchema, sqlSchema, mcpSchema]);

const fromFile = {
  project: z.string().min(1).default('default'),
  settings: z.record(z.string(), z.strictObject(toolSettingsSchema.shape)).default({}),
};

export const fileDefinitionSchema = z.discriminatedUnion('kind', [
  httpSchema.extend(fromFile),
  httpSchema.omit({ tools: true }).extend({
    ...fromFile,
    kind: z.literal('openapi'),
    document: z.string().min(1),
    operations: z.array(z.string()).min(1).optional(),
  }),
  sqlSchema.extend(fromFile),
  mcpSchema.extend(fromFile),
  commandSchema.extend(fromFile),
]);

export type HttpDefinition = z.output<typeof httpSchema>;
export type SqlDefinition = z.output<typeof sqlSchema>;
export type McpHttpDefinition = z.output<typeof mcpSchema>;
export type McpStdioDefinition = z.output<typeof commandSchema>;
export type McpDefinition = McpHttpDefinition | McpStdioDefinition;
export type ConsoleDefinition = z.output<typeof consoleDefinitionSchema>;
export type FileDefinition = z.output<typeof fileDefinitionSchema>;
export type Definition = ConsoleDefinition | McpStdioDefinition;
