import type { Tx } from '../db';

export type AccessAction =
  | 'key-created'
  | 'key-revoked'
  | 'invited'
  | 'invitation-withdrawn'
  | 'joined'
  | 'password-reset'
  | 'role-changed'
  | 'user-removed'
  | 'project-created'
  | 'project-renamed'
  | 'connector-saved'
  | 'connector-removed';

/** Takes the transaction of the change, so that neither is stored without the other. */
export const audit = (tx: Tx, actor: string, action: AccessAction, subject: string, detail = '') =>
  tx.accessChange.create({ data: { actor, action, subject, detail, at: Date.now() } });
