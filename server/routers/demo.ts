import { tracked } from '@trpc/server';
import { z } from 'zod';
import { JOBS } from '../demo/jobs';
import { MAX_SEED } from '../demo/races';
import { JOB_IDS, LANES, MODES, SPEEDS } from '../demo/types';
import { operatorProcedure, router, viewerProcedure } from './trpc';

const raceId = z.string().max(64);

export const demoRouter = router({
  jobs: viewerProcedure.query(({ ctx }) => ({
    jobs: JOB_IDS.map((id) => ({ id, tools: JOBS[id].tools, showcaseSeed: JOBS[id].showcaseSeed })),
    model: ctx.services.demo.model,
    speeds: SPEEDS,
    lanes: LANES,
  })),

  start: viewerProcedure
    .input(
      z.object({
        job: z.enum(JOB_IDS),
        seed: z.int().min(0).max(MAX_SEED).optional(),
        speed: z
          .number()
          .min(1)
          .max(Math.max(...SPEEDS))
          .default(1),
      }),
    )
    .mutation(async ({ ctx, input }) => {
      await ctx.services.demo.trained;
      return ctx.services.demo.races.start(input);
    }),

  race: viewerProcedure
    .input(z.object({ raceId }))
    .query(({ ctx, input }) => ctx.services.demo.races.get(input.raceId)),

  events: viewerProcedure
    .input(
      z.object({
        raceId,
        lastEventId: z
          .string()
          .regex(/^\d{1,9}$/)
          .nullish(),
      }),
    )
    .subscription(async function* ({ ctx, input, signal }) {
      const from = input.lastEventId ? Number(input.lastEventId) + 1 : 0;
      for await (const [number, update] of ctx.services.demo.races.follow(input.raceId, from, signal)) {
        yield tracked(String(number), update);
      }
    }),

  status: viewerProcedure.query(({ ctx }) => ({
    conditions: ctx.services.demo.services.conditions(),
    batch: ctx.services.demo.batch.progress(),
  })),

  setConditions: operatorProcedure.input(z.object({ mode: z.enum(MODES) })).mutation(({ ctx, input }) => {
    ctx.services.demo.services.setMode(input.mode);
    return ctx.services.demo.services.conditions();
  }),

  startBatch: operatorProcedure.mutation(async ({ ctx }) => {
    await ctx.services.demo.trained;
    return ctx.services.demo.batch.start();
  }),
});
