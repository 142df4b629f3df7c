import type { Role } from '../../access/roles';
import { ServerError } from '../../errors';
import type { Db, Tx } from '../db';
import { audit } from './audit';

/** Runs before a user loses the role they have. */
async function release(tx: Tx, id: string) {
  const user = await tx.authUser.findUnique({ where: { id } });
  if (!user) throw new ServerError('NOT_FOUND', 'There is no such user.');
  if (user.role === 'admin' && (await tx.authUser.count({ where: { role: 'admin' } })) === 1) {
    throw new ServerError('BAD_REQUEST', `${user.email} is the only admin. Make someone else an admin first.`);
  }
  // Otherwise a link made beforehand would let them back in.
  await tx.invitation.deleteMany({ where: { invitedBy: user.email } });
  return user;
}

export const usersStore = (db: Db) => ({
  hasUsers: async () => (await db.read.authUser.count()) > 0,

  async users() {
    const users = await db.read.authUser.findMany({ orderBy: { createdAt: 'asc' } });
    return users.map(({ id, name, email, role, createdAt }) => ({
      id,
      name,
      email,
      role: role as Role,
      createdAt: createdAt.getTime(),
    }));
  },

  setRole: (id: string, role: Role, actor: string) =>
    db.write(async (tx) => {
      if (await tx.authUser.count({ where: { id, role } })) return;
      const user = await release(tx, id);
      await tx.authUser.update({ where: { id }, data: { role, updatedAt: new Date() } });
      await audit(tx, actor, 'role-changed', user.email, `${user.role} → ${role}`);
    }),

  removeUser: (id: string, actor: string) =>
    db.write(async (tx) => {
      const { email } = await release(tx, id);
      await tx.invitation.deleteMany({ where: { email } });
      await tx.authUser.delete({ where: { id } });
      await audit(tx, actor, 'user-removed', email);
    }),
});
