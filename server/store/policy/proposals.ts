import { isDeepStrictEqual } from 'node:util';
import type { PolicyInput } from '@forerun/engine';
import { ServerError } from '../../errors';
import type { Tx } from '../db';
import { changesBetween, edited, editsOf, valueAt, type Path } from './document';
import { PERMISSION_FIELDS } from './permissions';
import { assertValid, readVersion } from './versions';

/** The ways to change many settings at once. */
export type Proposal = { action: 'import'; document: unknown } | { action: 'revert' | 'restore'; version: number };

/** A permission's fields move together, so that an old grant never meets a newer identity. */
function withKin(path: Path): Path[] {
  const [section, tool = '', field] = path;
  const isPermission = section === 'tools' && PERMISSION_FIELDS.some((name) => name === field);
  return isPermission ? PERMISSION_FIELDS.map((name) => ['tools', tool, name]) : [path];
}

async function reverted(tx: Tx, projectId: string, present: PolicyInput, version: number) {
  const { document: after } = await readVersion(tx, projectId, version);
  const { document: before } = await readVersion(tx, projectId, Math.max(0, version - 1));
  const paths = changesBetween(before, after).flatMap(({ path }) => withKin(path));
  const moved = paths.find((path) => !isDeepStrictEqual(valueAt(present, path), valueAt(after, path)));
  if (moved) {
    throw new ServerError(
      'CONFLICT',
      `${moved.join(' › ')} has changed again since version ${version}. Revert the later change first, or restore an earlier version.`,
    );
  }
  return edited(
    present,
    paths.map((path) => [path, valueAt(before, path)]),
  );
}

export async function proposed(tx: Tx, projectId: string, present: PolicyInput, proposal: Proposal) {
  if (proposal.action === 'revert') return reverted(tx, projectId, present, proposal.version);
  const whole =
    proposal.action === 'import' ? proposal.document : (await readVersion(tx, projectId, proposal.version)).document;
  assertValid(whole);
  // The stop switch answers an incident. A file or an old version knows nothing of it.
  return edited({}, [...editsOf(whole), [['stopped'], present.stopped]]);
}
