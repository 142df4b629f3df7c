import { randomUUID } from 'node:crypto';
import type { KeyScope } from '../../access/roles';
import { digestOf, newToken } from '../../access/tokens';
import { ServerError } from '../../errors';
import type { Db } from '../db';
import { audit } from './audit';

export interface ApiKey {
  id: string;
  projectId: string;
  name: string;
  scopes: KeyScope[];
}

const withScopes = <Row extends { scopes: string }>({ scopes, ...row }: Row) => ({
  ...row,
  scopes: scopes.split(' ') as KeyScope[],
});

export const keysStore = (db: Db) => ({
  /** The secret is returned this once. Only its digest is stored. */
  createKey: ({ projectId, name, scopes }: Omit<ApiKey, 'id'>, actor: string) =>
    db.write(async (tx) => {
      if (!(await tx.project.count({ where: { id: projectId } }))) {
        throw new ServerError('NOT_FOUND', `There is no project "${projectId}".`);
      }
      const [id, secret] = [randomUUID(), `frn_${newToken()}`];
      const stored = { hash: digestOf(secret), prefix: secret.slice(0, 10), scopes: [...new Set(scopes)].join(' ') };
      await tx.apiKey.create({ data: { id, projectId, name, ...stored, createdBy: actor, createdAt: Date.now() } });
      await audit(tx, actor, 'key-created', name, `${projectId}: ${stored.scopes}`);
      return { id, secret };
    }),

  revokeKey: (id: string, actor: string) =>
    db.write(async (tx) => {
      const key = await tx.apiKey.findUnique({ where: { id } });
      if (!key) throw new ServerError('NOT_FOUND', 'There is no such key.');
      if (key.revokedAt !== null) return;
      await tx.apiKey.update({ where: { id }, data: { revokedAt: Date.now() } });
      await audit(tx, actor, 'key-revoked', key.name, key.projectId);
    }),

  async keys() {
    return (await db.read.apiKey.findMany({ omit: { hash: true }, orderBy: { createdAt: 'desc' } })).map(withScopes);
  },

  /** Those of these digests that belong to a key in force. */
  async validKeys(digests: string[]): Promise<Map<string, ApiKey>> {
    const rows = await db.read.apiKey.findMany({
      where: { hash: { in: digests }, revokedAt: null },
      select: { hash: true, id: true, projectId: true, name: true, scopes: true },
    });
    return new Map(rows.map(({ hash, ...key }) => [hash, withScopes(key)]));
  },

  async markKeysUsed(ids: string[]) {
    await db.write((tx) => tx.apiKey.updateMany({ where: { id: { in: ids } }, data: { lastUsedAt: Date.now() } }));
  },
});
