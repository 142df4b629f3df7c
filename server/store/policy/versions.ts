import { policySchema, type PolicyInput } from '@forerun/engine';
import { z } from 'zod';
import { ServerError } from '../../errors';
import type { Db, Tx } from '../db';
import { changesBetween, type Change } from './document';

export type PolicyAction = 'seed' | 'edit' | 'permit' | 'stop' | 'resume' | 'tune' | 'import' | 'revert' | 'restore';

export interface Author {
  actor: string;
  /** The version the author was looking at. A setting that has changed since then is not overwritten. */
  baseVersion?: number;
}

export interface Versioned {
  version: number;
  document: PolicyInput;
}

type Reader = Pick<Db['read'], 'policyVersion'>;

const UNTOUCHED: Versioned = { version: 0, document: {} };

/** The given version, or the latest. Version 0 is the defaults. */
export async function readVersion(client: Reader, projectId: string, version?: number): Promise<Versioned> {
  const row = await client.policyVersion.findFirst({
    where: { projectId, version },
    select: { version: true, document: true },
    orderBy: { version: 'desc' },
  });
  if (row) return { version: row.version, document: JSON.parse(row.document) as PolicyInput };
  if (version) throw new ServerError('NOT_FOUND', `This project's policy has no version ${version}.`);
  return UNTOUCHED;
}

export function assertValid(document: unknown): asserts document is PolicyInput {
  const { error } = policySchema.safeParse(document);
  if (!error) return;
  const first = new z.ZodError(error.issues.slice(0, 10));
  throw new ServerError('BAD_REQUEST', `This is not a valid policy.\n${z.prettifyError(first)}`);
}

async function assertUnchanged(tx: Tx, projectId: string, since: number, changes: Change[]) {
  const touched = new Set(changes.map(({ path }) => JSON.stringify(path)));
  const later = await tx.policyVersion.findMany({
    where: { projectId, version: { gt: since } },
    select: { version: true, actor: true, changes: true },
    orderBy: { version: 'desc' },
  });
  for (const { version, actor, changes: theirs } of later) {
    const clash = (JSON.parse(theirs) as Change[]).find(({ path }) => touched.has(JSON.stringify(path)));
    if (!clash) continue;
    throw new ServerError(
      'CONFLICT',
      `${actor} changed ${clash.path.join(' › ')} in version ${version}, after you opened it. Nothing was saved: look at the new value and try again.`,
    );
  }
}

/** Stores `document` as the version after `present`, unless it is the same. */
export async function writeVersion(
  tx: Tx,
  projectId: string,
  present: Versioned,
  { document, action, actor, baseVersion }: Author & { document: PolicyInput; action: PolicyAction },
) {
  assertValid(document);
  const changes = changesBetween(present.document, document);
  if (!changes.length) return { version: present.version, changes };
  if (baseVersion !== undefined) await assertUnchanged(tx, projectId, baseVersion, changes);
  const version = present.version + 1;
  const json = { document: JSON.stringify(document), changes: JSON.stringify(changes) };
  await tx.policyVersion.create({ data: { projectId, version, action, actor, at: Date.now(), ...json } });
  return { version, changes };
}

export async function readHistory(client: Reader, projectId: string, limit: number, before?: number) {
  const rows = await client.policyVersion.findMany({
    where: { projectId, version: { lt: before } },
    omit: { document: true, projectId: true },
    orderBy: { version: 'desc' },
    take: limit,
  });
  return rows.map((row) => ({
    ...row,
    action: row.action as PolicyAction,
    changes: JSON.parse(row.changes) as Change[],
  }));
}
