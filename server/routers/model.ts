import { z } from 'zod';
import { router, viewerProcedure } from './trpc';

export const modelRouter = router({
  describe: viewerProcedure
    .input(z.object({ projectId: z.string() }))
    .query(({ ctx, input }) => ctx.runtime.project(input.projectId).engine.describeModel()),
});
