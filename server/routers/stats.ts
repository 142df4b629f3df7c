import { z } from 'zod';
import type { Runtime } from '../runtime';
import { exportCsv, exportJson } from '../store/stats/export';
import { MINUTE } from '../store/stats/range';
import { filterOf, statsInput } from './stats-input';
import { router, viewerProcedure } from './trpc';

/** The offset is the viewer's, east of UTC. It decides where a day begins. */
const overviewInput = statsInput.extend({ utcOffsetMinutes: z.number().min(-1440).max(1440).default(0) });

const overview = ({ store }: Runtime, input: z.output<typeof overviewInput>) =>
  store.stats.overview(input.projectId, filterOf(input), input.utcOffsetMinutes * MINUTE);

export const statsRouter = router({
  overview: viewerProcedure.input(overviewInput).query(({ ctx, input }) => overview(ctx.runtime, input)),

  tools: viewerProcedure
    .input(statsInput)
    .query(({ ctx, input }) => ctx.runtime.store.stats.tools(input.projectId, filterOf(input))),

  dimensions: viewerProcedure
    .input(statsInput.pick({ projectId: true }))
    .query(({ ctx, input }) => ctx.runtime.store.stats.dimensions(input.projectId)),

  /** The dashboard as the text of a file. */
  export: viewerProcedure
    .input(overviewInput.extend({ format: z.enum(['csv', 'json']) }))
    .query(async ({ ctx, input }) => {
      const filter = filterOf(input);
      const [shown, tools] = await Promise.all([
        overview(ctx.runtime, { ...input, ...filter }),
        ctx.runtime.store.stats.tools(input.projectId, filter),
      ]);
      const report = { project: input.projectId, agent: input.agent, tool: input.tool, ...shown, tools };
      return input.format === 'csv' ? exportCsv(report) : exportJson(report);
    }),
});
