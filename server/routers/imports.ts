import { toolPolicySchema } from '@forerun/engine';
import { z } from 'zod';
import { LIMITS } from '../imports/limits';
import { overviewOf } from '../imports/overview';
import { operatorProcedure, router, viewerProcedure } from './trpc';

const name = z
  .string()
  .max(256)
  .regex(/^[^\0]*$/);
const ofProject = z.object({ projectId: name });

export const importsRouter = router({
  overview: viewerProcedure.input(ofProject).query(({ ctx, input }) => overviewOf(ctx.runtime, input.projectId)),

  runs: viewerProcedure
    .input(ofProject.extend({ search: name.default(''), page: z.int().min(0).max(1_000_000).default(0) }))
    .query(({ ctx, input }) => ctx.runtime.store.imports.runs(input.projectId, input.search, input.page)),

  play: viewerProcedure
    .input(ofProject.extend({ key: name }))
    .mutation(async ({ ctx, input }) => ({ session: await ctx.services.imports.play(input.projectId, input.key) })),

  assess: operatorProcedure
    .input(
      ofProject.extend({
        readOnly: z.array(name).max(LIMITS.tools).optional(),
        runAhead: z.int().min(0).max(16).optional(),
      }),
    )
    .mutation(({ ctx, input }) => ctx.services.imports.assess(input.projectId, input)),

  trainAndApply: operatorProcedure
    .input(
      ofProject.extend({
        threshold: z.number().min(0).max(1),
        tools: z.record(name, toolPolicySchema.pick({ scopes: true })).optional(),
      }),
    )
    .mutation(({ ctx, input: { projectId, ...settings } }) =>
      ctx.services.imports.trainAndApply(projectId, { ...settings, actor: ctx.actor }),
    ),

  cancel: operatorProcedure
    .input(ofProject)
    .mutation(({ ctx, input }) => ctx.runtime.store.imports.cancelJob(ctx.runtime.project(input.projectId).id)),

  removeFile: operatorProcedure
    .input(ofProject.extend({ fileId: name }))
    .mutation(({ ctx, input }) => ctx.services.imports.removeFile(input.projectId, input.fileId)),
});
