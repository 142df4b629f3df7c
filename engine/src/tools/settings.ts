import type { ToolDeclaration } from '../api';
import type { Policy, ToolPolicy } from '../policy';

export const toolPolicyOf = (policy: Policy, tool: string): ToolPolicy | undefined =>
  Object.hasOwn(policy.tools, tool) ? policy.tools[tool] : undefined;

/** What holds for a tool: the policy's word on it, else its own, else the policy's default. */
export function resolveSettings(
  declared: ToolDeclaration,
  policy: Policy,
  own = toolPolicyOf(policy, declared.name) ?? {},
) {
  const changed = own.grantedFor !== undefined && own.grantedFor !== declared.identity;
  /** A refusal outlives a change of the tool; a permission does not. */
  const standing = (flag: boolean | undefined) => (changed && flag ? undefined : flag);
  const costPerCall = own.costPerCall ?? declared.costPerCall ?? 0;
  const readOnly = declared.readOnly !== false && (standing(own.readOnly) ?? declared.readOnly ?? false);
  const allowedInCode = declared.allowSpeculative === true && costPerCall === 0;
  return {
    readOnly,
    allowSpeculative: readOnly && (standing(own.allowSpeculative) ?? allowedInCode),
    /** The policy holds a permission for this tool as it used to be. */
    lapsed: changed && (own.readOnly === true || own.allowSpeculative === true),
    threshold: own.threshold ?? declared.threshold ?? policy.threshold,
    timeoutMs: own.timeoutMs ?? declared.timeoutMs ?? policy.timeoutMs,
    maxAgeMs: own.maxAgeMs ?? declared.maxAgeMs ?? policy.maxAgeMs,
    replicaLagMs: own.replicaLagMs ?? declared.replicaLagMs ?? 0,
    system: own.system ?? declared.system,
    scopes: own.scopes ?? declared.scopes ?? [],
    costPerCall,
    maxWastedCallsPerHour: own.maxWastedCallsPerHour ?? declared.maxWastedCallsPerHour,
    maxWastedCostPerHour: own.maxWastedCostPerHour ?? declared.maxWastedCostPerHour,
    auditShare: own.auditShare ?? declared.auditShare ?? policy.auditShare,
  };
}

export type ResolvedSettings = ReturnType<typeof resolveSettings>;
