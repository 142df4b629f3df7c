import { setTimeout as sleep } from 'node:timers/promises';
import { tracked } from '@trpc/server';
import { z } from 'zod';
import { ServerError } from '../errors';
import { router, viewerProcedure } from './trpc';

/** Following the store, not the engine, shows sessions of every instance and process, and resumes by number. */
const POLL_MS = 75;
/** How long a session that has just begun may take to be stored. */
const ARRIVAL_MS = 30_000;
const MAX_EVENTS = 20_000;

const text = z.string().max(4096);
const time = z.number().min(-8.64e15).max(8.64e15);
const seq = z.int32().min(0);
const inProject = z.object({ projectId: z.string() });
const ofSession = inProject.extend({ key: text });

const listInput = inProject.extend({
  from: time.nullish().transform((value) => value ?? undefined),
  to: time.nullish().transform((value) => value ?? undefined),
  agent: text.optional(),
  tool: text.optional(),
  outcome: text.optional(),
  search: text.optional(),
  importId: z
    .string()
    .regex(/^[\w.:-]{1,128}$/)
    .optional(),
  control: z.boolean().optional(),
  cursor: z.object({ startedAt: time, id: seq }).nullish(),
  limit: z.int().min(1).max(200).default(50),
});

const liveInput = inProject
  .extend({
    key: text.optional(),
    sessionId: text.optional(),
    lastEventId: z.coerce.number<string>().pipe(seq).nullish(),
  })
  .refine(({ key, sessionId }) => (key ?? sessionId) !== undefined, 'Name the session by its key or its sessionId.');

export const sessionsRouter = router({
  /** Newest first. A filtered page may be short, or empty, and still have a next one. */
  list: viewerProcedure
    .input(listInput)
    .query(({ ctx, input: { projectId, ...filter } }) => ctx.runtime.store.events.list(projectId, filter)),

  get: viewerProcedure
    .input(ofSession)
    .query(({ ctx, input }) => ctx.runtime.store.events.get(input.projectId, input.key)),

  /** Previews: see `event` for what one leaves out. */
  events: viewerProcedure
    .input(ofSession.extend({ after: seq.default(0), limit: z.int().min(1).max(MAX_EVENTS).default(MAX_EVENTS) }))
    .query(({ ctx, input }) => ctx.runtime.store.events.page(input.projectId, input.key, input.after, input.limit)),

  event: viewerProcedure
    .input(ofSession.extend({ seq }))
    .query(({ ctx, input }) => ctx.runtime.store.events.event(input.projectId, input.key, input.seq)),

  /** A session's events in batches, from its start or from `lastEventId`, until it has ended. */
  live: viewerProcedure.input(liveInput).subscription(async function* ({ ctx, input, signal }) {
    const { events: store } = ctx.runtime.store;
    const { projectId, lastEventId, ...name } = input;
    const deadline = Date.now() + ARRIVAL_MS;
    let key: string | undefined;
    let after = lastEventId ?? 0;
    while (!signal?.aborted) {
      key ??= await store.keyOf(projectId, name);
      if (key !== undefined) {
        const { events, more, settled } = await store.page(projectId, key, after, MAX_EVENTS / 4);
        after = events.at(-1)?.seq ?? after;
        if (events.length) yield tracked(String(after), events);
        if (more && events.length) continue;
        if (settled) return;
      } else if (Date.now() > deadline) throw new ServerError('NOT_FOUND', 'There is no such session.');
      await sleep(POLL_MS, undefined, { ref: false });
    }
  }),
});
