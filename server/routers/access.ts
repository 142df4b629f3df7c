import { z } from 'zod';
import { admitsVisitor, userOf } from '../access/caller';
import { emailSchema, invitationPath, passwordSchema } from '../access/credentials';
import { DEMO_PROJECT, KEY_SCOPES, ROLES } from '../access/roles';
import { authOf, keyringOf } from '../access/state';
import { ServerError } from '../errors';
import { adminProcedure, publicProcedure, router } from './trpc';

const id = z.string().min(1).max(100);
const name = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(100)
  .regex(/^\P{Cc}*$/u, 'A name cannot hold control characters.');
const role = z.enum(ROLES);
const newProjectId = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'An id is up to 40 lower-case letters, digits and hyphens.');

export const accessRouter = router({
  me: publicProcedure.query(async ({ ctx: { runtime, request } }) => {
    const user = (await userOf(runtime, request)) ?? null;
    const needsAdmin = !user && !(await runtime.store.access.hasUsers());
    return { user, visitor: !user && admitsVisitor(runtime, request), needsAdmin };
  }),

  projects: publicProcedure.query(async ({ ctx: { runtime, request } }) => {
    const signedIn = await userOf(runtime, request);
    if (!signedIn && !admitsVisitor(runtime, request)) return [];
    return (await runtime.store.projects.list()).filter((project) => signedIn ?? project.id === DEMO_PROJECT);
  }),

  /** A mutation, so that the token stays out of URLs and logs. */
  openInvitation: publicProcedure
    .input(z.object({ token: id }))
    .mutation(({ ctx, input }) => ctx.runtime.store.access.invitation(input.token)),

  /** Uses up a one-time link, and signs in. */
  acceptInvitation: publicProcedure
    .input(z.object({ token: id, name, email: emailSchema, password: passwordSchema }))
    .mutation(async ({ ctx: { runtime, resHeaders }, input: { password, ...input } }) => {
      // Before the costly hash, so that a made-up token costs nothing.
      await runtime.store.access.invitation(input.token);
      const passwordHash = await (await import('../access/auth')).hashPassword(password);
      const { email } = await runtime.store.access.acceptInvitation({ ...input, passwordHash });
      const { headers } = await (
        await authOf(runtime)
      ).api.signInEmail({ body: { email, password }, returnHeaders: true });
      for (const cookie of headers.getSetCookie()) resHeaders.append('set-cookie', cookie);
    }),

  users: adminProcedure.query(async ({ ctx: { runtime } }) => ({
    users: await runtime.store.access.users(),
    invitations: await runtime.store.access.invitations(),
  })),

  invite: adminProcedure.input(z.object({ email: emailSchema, role })).mutation(async ({ ctx, input }) => ({
    path: invitationPath(await ctx.runtime.store.access.invite(input.email, input.role, ctx.actor)),
  })),

  withdrawInvitation: adminProcedure
    .input(z.object({ id }))
    .mutation(({ ctx, input }) => ctx.runtime.store.access.withdrawInvitation(input.id, ctx.actor)),

  setRole: adminProcedure
    .input(z.object({ id, role }))
    .mutation(({ ctx, input }) => ctx.runtime.store.access.setRole(input.id, input.role, ctx.actor)),

  removeUser: adminProcedure
    .input(z.object({ id }))
    .mutation(({ ctx, input }) => ctx.runtime.store.access.removeUser(input.id, ctx.actor)),

  keys: adminProcedure.query(({ ctx }) => ctx.runtime.store.access.keys()),

  createKey: adminProcedure
    .input(z.object({ projectId: id, name, scopes: z.array(z.enum(KEY_SCOPES)).min(1, 'Choose at least one scope.') }))
    .mutation(({ ctx, input }) => {
      if (input.projectId === DEMO_PROJECT) {
        throw new ServerError(
          'BAD_REQUEST',
          'The demo project is open to visitors, so it takes no real traffic. Choose another.',
        );
      }
      return ctx.runtime.store.access.createKey(input, ctx.actor);
    }),

  revokeKey: adminProcedure.input(z.object({ id })).mutation(async ({ ctx, input }) => {
    await ctx.runtime.store.access.revokeKey(input.id, ctx.actor);
    await keyringOf(ctx.runtime).recheck();
  }),

  createProject: adminProcedure.input(z.object({ id: newProjectId, name })).mutation(async ({ ctx, input }) => {
    await ctx.runtime.store.access.createProject(input.id, input.name, ctx.actor);
    await ctx.runtime.projectsChanged();
  }),

  renameProject: adminProcedure.input(z.object({ id, name })).mutation(async ({ ctx: { runtime, actor }, input }) => {
    await runtime.store.access.renameProject(runtime.project(input.id).id, input.name, actor);
  }),

  changes: adminProcedure.input(z.object({ cursor: z.int32().nullish() })).query(async ({ ctx, input }) => {
    const items = await ctx.runtime.store.access.changes(50, input.cursor ?? undefined);
    return { items, nextCursor: items[49]?.id };
  }),
});
