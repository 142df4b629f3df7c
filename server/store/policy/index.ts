import type { PolicyInput, ToolSettings } from '@forerun/engine';
import { ServerError } from '../../errors';
import type { Db, Tx } from '../db';
import { registeredTools } from '../tools/registrations';
import { changesBetween, edited, editsOf } from './document';
import { decide, vet, type Flag } from './permissions';
import { proposed, type Proposal } from './proposals';
import { assertValid, readHistory, readVersion, writeVersion, type Author, type PolicyAction } from './versions';

type Propose = (present: PolicyInput, tx: Tx) => PolicyInput | Promise<PolicyInput>;

export interface Decision extends Author {
  tool: string;
  /** Of the tool that the operator was looking at. */
  identity: string;
  flag: Flag;
  value: boolean;
}

export interface Tuning extends Author {
  threshold?: number;
  tools?: Record<string, Pick<ToolSettings, 'system' | 'scopes'>>;
}

async function draft(tx: Tx, projectId: string, propose: Propose) {
  const present = await readVersion(tx, projectId);
  const wanted = await propose(present.document, tx);
  assertValid(wanted);
  return { present, ...vet(present.document, wanted, await registeredTools(tx, projectId)) };
}

export function createPolicyStore(db: Db) {
  /** Every write but `decide` comes through here, and so is vetted. */
  const change = (projectId: string, action: PolicyAction, author: Author, propose: Propose) =>
    db.write(async (tx) => {
      const { present, document, withheld } = await draft(tx, projectId, propose);
      return { ...(await writeVersion(tx, projectId, present, { ...author, action, document })), withheld };
    });

  return {
    async get(projectId: string) {
      const { version, document } = await readVersion(db.read, projectId);
      return { version, policy: document };
    },

    history: (projectId: string, limit: number, before?: number) => readHistory(db.read, projectId, limit, before),

    /** A project's first settings. It writes once, and never over an operator's. */
    seed: (projectId: string, settings: PolicyInput) =>
      change(projectId, 'seed', { actor: 'Forerun' }, async (present, tx) => {
        const seeded = await tx.policyVersion.count({ where: { projectId, action: 'seed' } });
        return seeded ? present : edited({}, [...editsOf(settings), ...editsOf(present)]);
      }),

    /** Sets what `settings` names and leaves the rest. Null takes a setting back to its default. */
    edit: (projectId: string, author: Author, settings: object) =>
      change(projectId, 'edit', author, (present) => edited(present, editsOf(settings))),

    /** Applies what a replay of imported logs proposes. */
    tune: (projectId: string, { threshold, tools, ...author }: Tuning) =>
      change(projectId, 'tune', author, (present) => edited(present, editsOf({ threshold, tools }))),

    setStopped: (projectId: string, author: Author, stopped: boolean) =>
      change(projectId, stopped ? 'stop' : 'resume', author, (present) =>
        edited(present, [[['stopped'], stopped || undefined]]),
      ),

    apply: (projectId: string, author: Author, proposal: Proposal) =>
      change(projectId, proposal.action, author, (present, tx) => proposed(tx, projectId, present, proposal)),

    async preview(projectId: string, proposal: Proposal) {
      const { present, document, withheld } = await draft(db.read, projectId, (now, tx) =>
        proposed(tx, projectId, now, proposal),
      );
      return { baseVersion: present.version, changes: changesBetween(present.document, document), withheld };
    },

    decide: (projectId: string, { tool: name, identity, flag, value, actor, baseVersion }: Decision) =>
      db.write(async (tx) => {
        const tool = (await registeredTools(tx, projectId)).get(name);
        if (!tool) throw new ServerError('NOT_FOUND', `There is no tool "${name}" in this project.`);
        if (value && tool.identity !== identity) {
          throw new ServerError('CONFLICT', `"${name}" has changed since you opened it. Look at it again first.`);
        }
        const present = await readVersion(tx, projectId);
        const document = decide(present.document, tool, flag, value);
        // Switching off is always safe, so it never waits for a fresh look.
        const author = { actor, baseVersion: value ? baseVersion : undefined };
        return writeVersion(tx, projectId, present, { ...author, action: 'permit', document });
      }),
  };
}
