import { messageOf, parsePolicy, policySchema } from '@forerun/engine';
import { z } from 'zod';
import { DEMO_PROJECT } from '../access/roles';
import { ServerError } from '../errors';
import { log } from '../log';
import type { Runtime } from '../runtime';
import type { Proposal } from '../store/policy/proposals';
import { settingsSchema } from '../store/policy/settings-schema';
import { tryRules } from '../trial';
import { operatorProcedure, router, viewerProcedure } from './trpc';

const MAX_FILE_CHARS = 4 * 2 ** 20;
const HISTORY_PAGE = 25;

const version = z.int32().min(0);
const ofProject = z.object({ projectId: z.string() });
const change = ofProject.extend({ baseVersion: version.optional() });

const proposal = z.discriminatedUnion('action', [
  z.object({ action: z.literal('import'), text: z.string().max(MAX_FILE_CHARS, 'A policy file holds at most 4 MB.') }),
  z.object({ action: z.enum(['revert', 'restore']), version }),
]);

function read(asked: z.infer<typeof proposal>): Proposal {
  if (asked.action !== 'import') return asked;
  try {
    return { action: 'import', document: JSON.parse(asked.text.trim()) };
  } catch (error) {
    throw new ServerError('BAD_REQUEST', `A policy file is JSON in UTF-8, and this is not: ${messageOf(error)}`);
  }
}

/** Writes, and puts what was written in force before answering. */
async function enact<Result>(runtime: Runtime, projectId: string, write: (projectId: string) => Promise<Result>) {
  const result = await write(runtime.project(projectId).id);
  await runtime.policyChanged(projectId);
  return result;
}

function explainUnsavedStop(cause: unknown): never {
  log.warn(cause, 'A stop was not saved.');
  throw new ServerError(
    'SERVICE_UNAVAILABLE',
    'Speculation is stopped on this instance, but the stop is not saved yet: the database refused it. Until it takes writes again, other instances go on, and a restart undoes the stop.',
  );
}

const projectsOf = (runtime: Runtime, signedIn: unknown) =>
  runtime.projects().filter(({ id }) => signedIn ?? id === DEMO_PROJECT);

export const policyRouter = router({
  get: viewerProcedure.input(ofProject).query(async ({ ctx: { runtime }, input }) => {
    const { version, policy: document } = await runtime.store.policy.get(runtime.project(input.projectId).id);
    const { stopped, ...portable } = document;
    return { version, document: portable, defaults: parsePolicy() };
  }),

  edit: operatorProcedure
    .input(change.extend({ settings: settingsSchema }))
    .mutation(({ ctx: { runtime, actor }, input: { projectId, baseVersion, settings } }) =>
      enact(runtime, projectId, (id) => runtime.store.policy.edit(id, { actor, baseVersion }, settings)),
    ),

  /** Which of the caller's projects are stopped. */
  stopped: viewerProcedure
    .input(ofProject)
    .query(({ ctx }) =>
      projectsOf(ctx.runtime, ctx.user).map(({ id, engine }) => ({ id, stopped: engine.policy.stopped })),
    ),

  setStopped: operatorProcedure
    .input(ofProject.extend({ stopped: z.boolean(), everyProject: z.boolean().default(false) }))
    .mutation(async ({ ctx: { runtime, actor, user }, input }) => {
      const ids = input.everyProject ? projectsOf(runtime, user).map(({ id }) => id) : [input.projectId];
      const write = (id: string) => {
        const { policy } = runtime.project(id);
        return input.stopped ? policy.stop(actor).catch(explainUnsavedStop) : policy.resume(actor);
      };
      await Promise.all(ids.map((id) => enact(runtime, id, write)));
    }),

  tryRules: operatorProcedure
    .input(
      ofProject.extend({
        sessionKey: z.string().max(4096),
        draft: policySchema.pick({ transitions: true, projections: true }),
        withModel: z.boolean().default(false),
      }),
    )
    .mutation(({ ctx, input }) => tryRules(ctx.runtime, input)),

  history: viewerProcedure.input(ofProject.extend({ cursor: version.nullish() })).query(async ({ ctx, input }) => {
    const items = await ctx.runtime.store.policy.history(input.projectId, HISTORY_PAGE, input.cursor ?? undefined);
    const oldest = items.at(-1)?.version ?? 1;
    return { items, nextCursor: oldest > 1 ? oldest : undefined };
  }),

  /** Changes nothing. It is a mutation because a file does not fit in a URL. */
  preview: operatorProcedure
    .input(ofProject.extend({ proposal }))
    .mutation(({ ctx, input }) => ctx.runtime.store.policy.preview(input.projectId, read(input.proposal))),

  adopt: operatorProcedure
    .input(change.extend({ proposal }))
    .mutation(({ ctx: { runtime, actor }, input: { projectId, baseVersion, proposal } }) =>
      enact(runtime, projectId, (id) => runtime.store.policy.apply(id, { actor, baseVersion }, read(proposal))),
    ),
});
