import { z } from 'zod';
import type { Runtime } from '../runtime';
import { exportCsv, exportJson } from '../store/stats/export';
import { filterOf, statsInput } from './stats-input';
import { router, viewerProcedure } from './trpc';

const timeZone = z.string().transform((name, context) => {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    context.addIssue('Unknown time zone: give an IANA name, such as Europe/Berlin.');
    return z.NEVER;
  }
});

/** The viewer's time zone decides where a day begins. */
const overviewInput = statsInput.extend({ timeZone: timeZone.default('UTC') });

const overview = ({ store }: Runtime, input: z.output<typeof overviewInput>) =>
  store.stats.overview(input.projectId, filterOf(input), input.timeZone);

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
