import { newToken } from '../../access/tokens';
import type { Db, Tx } from '../db';
import { createProjectsStore } from '../projects';
import { audit, type AccessAction } from './audit';
import { invitationsStore } from './invitations';
import { keysStore } from './keys';
import { usersStore } from './users';

export type AuthModel = 'authUser' | 'authSession' | 'authAccount' | 'authVerification';

export function createAccessStore(db: Db) {
  const projectsWithin = (tx: Tx) => createProjectsStore({ ...db, write: (run) => run(tx) });

  return {
    ...keysStore(db),
    ...usersStore(db),
    ...invitationsStore(db),

    createProject: (id: string, name: string, actor: string) =>
      db.write(async (tx) => {
        await audit(tx, actor, 'project-created', id, name);
        return projectsWithin(tx).create(id, name);
      }),

    renameProject: (id: string, name: string, actor: string) =>
      db.write(async (tx) => {
        await audit(tx, actor, 'project-renamed', id, name);
        return projectsWithin(tx).rename(id, name);
      }),

    async changes(limit: number, before?: number) {
      const where = { id: { lt: before } };
      const rows = await db.read.accessChange.findMany({ where, orderBy: { id: 'desc' }, take: limit });
      return rows.map((row) => ({ ...row, action: row.action as AccessAction }));
    },

    async authSecret() {
      const where = { id: 1 };
      const secret =
        (await db.read.authSecret.findUnique({ where })) ??
        (await db.write((tx) => tx.authSecret.upsert({ where, create: { ...where, value: newToken() }, update: {} })));
      return secret.value;
    },

    /** Runs one query of better-auth's Prisma adapter, which lives in the other thread. */
    authQuery(model: AuthModel, method: string, args: unknown): Promise<unknown> {
      const run = (tx: Tx) => (Reflect.get(tx[model], method) as (args: unknown) => Promise<unknown>)(args);
      return /^(find|count)/.test(method) ? run(db.read) : db.write(run);
    },
  };
}
