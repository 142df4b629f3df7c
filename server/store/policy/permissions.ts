import { isDeepStrictEqual } from 'node:util';
import type { PolicyInput, ToolDeclaration, ToolPolicy } from '@forerun/engine';
import { ServerError } from '../../errors';
import { edited, valueAt, type Edit } from './document';

export const PERMISSION_FIELDS = ['readOnly', 'allowSpeculative', 'grantedFor'] as const;
export type Flag = 'readOnly' | 'allowSpeculative';
type Permission = Pick<ToolPolicy, (typeof PERMISSION_FIELDS)[number]>;

/** A permission that a file or an old version asked for, and did not get. */
export interface Withheld {
  tool: string;
  reason: 'unknown-tool' | 'lapsed' | 'not-read-only';
}

function permissionOf(document: PolicyInput, tool: string): Permission {
  const { readOnly, allowSpeculative, grantedFor } = (valueAt(document, ['tools', tool]) ?? {}) as ToolPolicy;
  return { readOnly, allowSpeculative, grantedFor };
}

const grants = ({ readOnly, allowSpeculative }: Permission) => readOnly === true || allowSpeculative === true;

const hasLapsed = (permission: Permission, tool: ToolDeclaration) =>
  grants(permission) && (permission.grantedFor ?? tool.identity) !== tool.identity;

const refusalsOf = ({ readOnly, allowSpeculative }: Permission): Permission => ({
  ...(readOnly === false && { readOnly }),
  ...(allowSpeculative === false && { allowSpeculative }),
});

const standing = (permission: Permission, tool: ToolDeclaration) =>
  hasLapsed(permission, tool) ? refusalsOf(permission) : permission;

const isRead = (permission: Permission, tool: ToolDeclaration) =>
  tool.readOnly !== false && (standing(permission, tool).readOnly ?? tool.readOnly) === true;

function editsFor(name: string, permission: Permission, identity: string | undefined): Edit[] {
  const whole = { ...permission, grantedFor: grants(permission) ? identity : undefined };
  return PERMISSION_FIELDS.map((field) => [['tools', name, field], whole[field]]);
}

/** An operator's own decision on one flag of one tool. */
export function decide(document: PolicyInput, tool: ToolDeclaration, flag: Flag, value: boolean): PolicyInput {
  const next = { ...standing(permissionOf(document, tool.name), tool) };
  const wasRead = isRead(next, tool);
  if (flag === 'allowSpeculative') {
    if (value && !wasRead) {
      throw new ServerError('FORBIDDEN', `"${tool.name}" is not read-only, so it can never run early.`);
    }
    next.allowSpeculative = value;
  } else {
    if (value && tool.readOnly === false) {
      throw new ServerError(
        'FORBIDDEN',
        `"${tool.name}" is declared a write at its source, which the console cannot override.`,
      );
    }
    next.readOnly = value;
    // Declaring a tool read-only never starts speculation, whatever was allowed before.
    if (!value || !wasRead) next.allowSpeculative = false;
  }
  return edited(document, editsFor(tool.name, next, tool.identity));
}

function objection(held: Permission, wanted: Permission, tool?: ToolDeclaration): Withheld['reason'] | undefined {
  if (!tool)
    return grants(wanted) || (held.readOnly === false && wanted.readOnly !== false) ? 'unknown-tool' : undefined;
  if (hasLapsed(wanted, tool)) return 'lapsed';
  const needsRead = grants(wanted) || isRead(wanted, tool);
  return needsRead && !(isRead(held, tool) && isRead(wanted, tool)) ? 'not-read-only' : undefined;
}

/**
 * `proposed`, less every permission that only `decide` may give: nothing turns a write into a read this way, or
 * grants anything to a tool other than the one it was meant for. What `proposed` switches off stays off.
 */
export function vet(present: PolicyInput, proposed: PolicyInput, tools: Map<string, ToolDeclaration>) {
  const withheld: Withheld[] = [];
  const edits = Object.keys({ ...present.tools, ...proposed.tools }).flatMap((name) => {
    const [held, wanted, tool] = [permissionOf(present, name), permissionOf(proposed, name), tools.get(name)];
    if (isDeepStrictEqual(held, wanted)) return [];
    const reason = objection(held, wanted, tool);
    if (!reason) return editsFor(name, wanted, tool?.identity);
    withheld.push({ tool: name, reason });
    return editsFor(name, { ...held, ...refusalsOf(wanted) }, held.grantedFor);
  });
  return { document: edited(proposed, edits), withheld };
}
