import { z } from 'zod';

const text = z.string().max(1_000_000);
const args = z.record(z.string(), z.unknown()).default({});

export const observationSchema = z.strictObject({
  role: z.enum(['user', 'assistant']),
  content: text.describe('What was said. The values in it can become the arguments of a guess.'),
});

export const callSchema = z.strictObject({ tool: z.string().min(1).max(256), arguments: args });

export const changeSchema = z.strictObject({
  system: z.string().min(1).max(256).optional().describe('Leaves the reads of other systems fresh.'),
  entities: z
    .array(z.string().min(1).max(256))
    .min(1)
    .max(1000)
    .optional()
    .describe('As scopes name them: order:1042.'),
  source: z.string().min(1).max(128).default('outside system').describe('Shown beside the guesses that it outdates.'),
});

export const openedSchema = z.object({ id: z.string() });

export const resultSchema = z.object({
  result: z.unknown().describe("An HTTP tool's body as text, a SQL tool's rows, or an MCP tool's result."),
});

export const toolListSchema = z.object({
  tools: z.array(
    z.object({ name: z.string(), description: z.string(), inputSchema: z.record(z.string(), z.unknown()) }),
  ),
});

export const errorSchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    upstreamStatus: z.int().optional().describe('What the upstream answered, when it refused a call.'),
  }),
});
