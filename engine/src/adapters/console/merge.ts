import { parsePolicy, type Policy, type PolicyInput, type ToolDeclaration, type ToolPolicy } from '../../index';
import type { LinkedTool } from './protocol';

const union = (ours: string[], theirs: string[]) => [...new Set([...ours, ...theirs])];

/** A tool's entry without the permissions that it gave to another identity. */
function settingsFor(identity: string | undefined, { grantedFor, ...settings }: ToolPolicy = {}) {
  if (grantedFor === undefined || grantedFor === identity) return settings;
  if (settings.readOnly) delete settings.readOnly;
  if (settings.allowSpeculative) delete settings.allowSpeculative;
  return settings;
}

/** The tools as the code has them, its own policy included. The console's policy is laid over these. */
export const declaredTools = (tools: ToolDeclaration[], own: Policy): LinkedTool[] =>
  tools.map((tool) => {
    const settings = settingsFor(tool.identity, own.tools[tool.name]);
    const readOnly = tool.readOnly === false ? false : (settings.readOnly ?? tool.readOnly);
    return { ...tool, ...settings, readOnly, allowedByPolicy: settings.allowSpeculative };
  });

function mergeTool(own: ToolPolicy | undefined, operators: ToolPolicy): ToolPolicy {
  const grantedFor = operators.grantedFor ?? own?.grantedFor;
  return {
    ...settingsFor(grantedFor, own),
    ...operators,
    ...(grantedFor !== undefined && { grantedFor }),
    ...(own?.readOnly === false && { readOnly: false }),
  };
}

/** What operators set wins, but never against the code's own stop, write flags or privacy rules. */
export function mergePolicies(own: Policy, input: PolicyInput): PolicyInput {
  const operators = parsePolicy(input);
  const tools = Object.entries(operators.tools).map(
    ([name, tool]) => [name, mergeTool(own.tools[name], tool)] as const,
  );
  const overridden = new Set(operators.transitions.map(({ from, to }) => JSON.stringify([from, to])));
  return {
    ...own,
    ...input,
    stopped: own.stopped || operators.stopped,
    capturePayloads: own.capturePayloads && operators.capturePayloads,
    redaction: {
      secrets: own.redaction.secrets || operators.redaction.secrets,
      keys: union(own.redaction.keys, operators.redaction.keys),
      patterns: union(own.redaction.patterns, operators.redaction.patterns),
    },
    transitions: [
      ...own.transitions.filter(({ from, to }) => !overridden.has(JSON.stringify([from, to]))),
      ...operators.transitions,
    ],
    projections: [...own.projections, ...operators.projections],
    tools: { ...own.tools, ...Object.fromEntries(tools) },
  };
}
