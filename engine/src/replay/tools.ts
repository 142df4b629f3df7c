import { parsePolicy, type PolicyInput } from '../policy';
import { declarationOf } from '../tools/declaration';
import { resolveSettings } from '../tools/settings';
import type { ReplayTool } from './play';

/** Models sometimes call a tool that is on no list. It counts as a write. */
export function withUnlisted(tools: ReplayTool[], called: string[]): ReplayTool[] {
  const listed = new Set(tools.map((tool) => tool.name));
  return [...tools, ...[...new Set(called)].filter((name) => !listed.has(name)).map((name) => ({ name }))];
}

/** The tools that the engine will treat as reads. */
export function readsOf(tools: ReplayTool[], input?: PolicyInput): Set<string> {
  const policy = parsePolicy(input);
  const isRead = (tool: ReplayTool) => resolveSettings(declarationOf({ ...tool, handler() {} }), policy).readOnly;
  return new Set(tools.filter(isRead).map((tool) => tool.name));
}
