import { type PolicyInput, resolveSettings } from '@forerun/engine';
import type { ReplayTool } from '@forerun/engine/replay';
import type { Runtime } from '../runtime';
import { replayTools } from './tool-list';

/**
 * What a project's logs are replayed under: its own policy, but with every read allowed and nothing stopped.
 * A tool that nobody has marked here is read-only if the project's tool of that name is.
 */
export async function settingOf({ store, project }: Runtime, projectId: string) {
  const { policy: own } = project(projectId).engine;
  const [rows, declared] = await Promise.all([store.imports.tools(projectId), store.tools.list(projectId)]);
  const reads = new Set(declared.filter((tool) => resolveSettings(tool, own).readOnly).map((tool) => tool.name));
  const listed = rows.map(({ name, definition, readOnly }): ReplayTool => ({
    ...(JSON.parse(definition) as object),
    name,
    readOnly: readOnly ?? reads.has(name),
  }));
  const limits = Object.entries(own.tools).map(
    ([name, { readOnly, allowSpeculative, grantedFor, auditShare, ...rest }]) => [name, rest] as const,
  );
  const policy: PolicyInput = { ...own, stopped: false, tools: Object.fromEntries(limits) };
  return { tools: replayTools([], listed), policy, declared };
}
