import { policySchema, toolPolicySchema } from '@forerun/engine';
import { z } from 'zod';

type Patch<Shape extends z.ZodRawShape> = z.ZodObject<{
  [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>>;
}>;

/** Any of these fields, where null means "back to the default" and a missing one stays as it is. */
function patchOf<Shape extends z.ZodRawShape>({ shape }: z.ZodObject<Shape>) {
  const bare = (field: z.core.$ZodType) => (field instanceof z.ZodDefault ? field.unwrap() : field);
  const fields = Object.entries(shape).map(([key, field]) => [key, z.nullish(bare(field))] as const);
  return z.strictObject(Object.fromEntries(fields)) as unknown as Patch<Shape>;
}

const toolLimits = toolPolicySchema.omit({ readOnly: true, allowSpeculative: true, grantedFor: true });

/** What a form may change. Permissions and the stop switch have actions of their own. */
export const settingsSchema = patchOf(policySchema.omit({ stopped: true, tools: true, redaction: true })).extend({
  redaction: patchOf(policySchema.shape.redaction.unwrap()).optional(),
  tools: z.record(z.string().min(1).max(256), patchOf(toolLimits)).optional(),
});
