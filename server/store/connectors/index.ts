import { randomBytes } from 'node:crypto';
import { ServerError } from '../../errors';
import { audit } from '../access/audit';
import type { Db, Tx } from '../db';

const MAX_CONNECTORS = 100;

interface Target {
  projectId: string;
  name: string;
  /** The version that the caller saw, or none for a new connector. */
  version?: number;
}

async function assertUnchanged(tx: Tx, { projectId, name, version }: Target) {
  const stored = await tx.connector.findFirst({
    where: { projectId, name },
    select: { version: true, updatedBy: true },
  });
  if (stored?.version === version) return;
  if (!stored) throw new ServerError('NOT_FOUND', `The connector "${name}" has been removed.`);
  if (version === undefined) throw new ServerError('CONFLICT', `There is a connector "${name}" already.`);
  throw new ServerError('CONFLICT', `${stored.updatedBy} has changed "${name}" meanwhile. Open it again.`);
}

export const createConnectorsStore = (db: Db) => ({
  versions: () =>
    db.read.connector.findMany({
      select: { projectId: true, name: true, version: true },
      orderBy: { updatedAt: 'asc' },
    }),

  get: (projectId: string, name: string) => db.read.connector.findFirst({ where: { projectId, name } }),

  save: (target: Target, { definition, address }: { definition: string; address: string }, updatedBy: string) =>
    db.write(async (tx) => {
      const { projectId, name } = target;
      await assertUnchanged(tx, target);
      if (target.version === undefined && (await tx.connector.count({ where: { projectId } })) >= MAX_CONNECTORS) {
        throw new ServerError('BAD_REQUEST', `A project may have ${MAX_CONNECTORS} connectors at most.`);
      }
      await audit(tx, updatedBy, 'connector-saved', `${projectId}/${name}`, address);
      const updatedAt = Date.now();
      // By the clock, so that a connector removed and made again never repeats a version.
      const row = { definition, updatedBy, updatedAt, version: Math.max(updatedAt, (target.version ?? 0) + 1) };
      await tx.connector.upsert({
        where: { projectId_name: { projectId, name } },
        create: { projectId, name, ...row },
        update: row,
      });
    }),

  remove: (target: Required<Target>, actor: string) =>
    db.write(async (tx) => {
      await assertUnchanged(tx, target);
      await audit(tx, actor, 'connector-removed', `${target.projectId}/${target.name}`);
      await tx.connector.deleteMany({ where: { projectId: target.projectId, name: target.name } });
    }),

  async signingKey() {
    const create = { id: 1, value: randomBytes(32).toString('base64url') };
    const row =
      (await db.read.gatewayKey.findFirst()) ??
      (await db.write((tx) => tx.gatewayKey.upsert({ where: { id: 1 }, create, update: {} })));
    return row.value;
  },
});
