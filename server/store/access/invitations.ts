import { randomUUID } from 'node:crypto';
import type { Role } from '../../access/roles';
import { digestOf, newToken } from '../../access/tokens';
import { ServerError } from '../../errors';
import type { Db, Tx } from '../db';
import { audit } from './audit';

const VALID_MS = 7 * 86_400_000;

export interface Acceptance {
  token: string;
  name: string;
  /** Only the first admin chooses it. An invitation names its own. */
  email: string;
  passwordHash: string;
}

const unexpired = () => ({ expiresAt: { gt: Date.now() } });

async function issue(tx: Tx, email: string | null, role: Role, invitedBy: string) {
  const token = newToken();
  await tx.invitation.deleteMany({ where: { NOT: unexpired() } });
  const expiresAt = Date.now() + VALID_MS;
  await tx.invitation.create({ data: { id: randomUUID(), hash: digestOf(token), email, role, invitedBy, expiresAt } });
  return token;
}

async function open(tx: Tx, token: string) {
  const invitation = await tx.invitation.findFirst({ where: { hash: digestOf(token), ...unexpired() } });
  if (!invitation) {
    throw new ServerError(
      'NOT_FOUND',
      'This link has been used, withdrawn or has expired. Ask an admin for a new one.',
    );
  }
  const { email } = invitation;
  return { ...invitation, user: email ? await tx.authUser.findUnique({ where: { email } }) : null };
}

export const invitationsStore = (db: Db) => ({
  /** The token of a link that creates the first admin, or undefined once there is one. */
  async inviteFirstAdmin() {
    if (await db.read.authUser.count()) return undefined;
    return db.write(async (tx) => ((await tx.authUser.count()) ? undefined : issue(tx, null, 'admin', 'Forerun')));
  },

  /** For an existing user the link sets a new password, and leaves the role alone. */
  invite: (email: string, role: Role, actor: string) =>
    db.write(async (tx) => {
      const granted = ((await tx.authUser.findUnique({ where: { email } }))?.role as Role | undefined) ?? role;
      if (granted !== 'admin' && !(await tx.authUser.count())) {
        throw new ServerError('BAD_REQUEST', 'The first user must be an admin.');
      }
      await tx.invitation.deleteMany({ where: { email } });
      await audit(tx, actor, 'invited', email, granted);
      return issue(tx, email, granted, actor);
    }),

  withdrawInvitation: (id: string, actor: string) =>
    db.write(async (tx) => {
      const invitation = await tx.invitation.findUnique({ where: { id } });
      if (!invitation?.email) throw new ServerError('NOT_FOUND', 'This invitation has been used or withdrawn.');
      await tx.invitation.delete({ where: { id } });
      await audit(tx, actor, 'invitation-withdrawn', invitation.email);
    }),

  async invitations() {
    const where = { email: { not: null }, ...unexpired() };
    const rows = await db.read.invitation.findMany({ where, omit: { hash: true }, orderBy: { expiresAt: 'asc' } });
    return rows.map((row) => ({ ...row, email: row.email ?? '', role: row.role as Role }));
  },

  async invitation(token: string) {
    const { email, role, user } = await open(db.read, token);
    return { email, role: role as Role, name: user?.name };
  },

  acceptInvitation: ({ token, name, email: chosen, passwordHash: password }: Acceptance) =>
    db.write(async (tx) => {
      const { id: used, role, user, email: invited } = await open(tx, token);
      const email = invited ?? chosen;
      const now = new Date();
      const times = { createdAt: now, updatedAt: now };
      await tx.invitation.deleteMany({ where: { OR: [{ id: used }, { email: null }] } });
      if (user) {
        await tx.authUser.update({ where: { id: user.id }, data: { name, updatedAt: now } });
        await tx.authAccount.updateMany({ where: { userId: user.id }, data: { password, updatedAt: now } });
        await tx.authSession.deleteMany({ where: { userId: user.id } });
      } else {
        const id = randomUUID();
        const account = { id, accountId: id, providerId: 'credential', password, ...times };
        await tx.authUser.create({ data: { id, name, email, role, ...times, accounts: { create: account } } });
      }
      await audit(tx, email, user ? 'password-reset' : 'joined', email, user ? '' : role);
      return { email };
    }),
});
