import type { LinkedTool } from '@forerun/engine/console';
import type { Db } from '../db';

export interface RegisteredTool extends LinkedTool {
  source: string;
  changedAt: number;
  /** Sources that declare another tool by this name. A permission given here does not reach theirs. */
  namesakes: string[];
}

/** By name. Where several sources use one name, the latest declaration stands for it. */
export async function registeredTools(
  client: Pick<Db['read'], 'toolRegistration'>,
  projectId: string,
): Promise<Map<string, RegisteredTool>> {
  const rows = await client.toolRegistration.findMany({ where: { projectId }, orderBy: { changedAt: 'desc' } });
  const tools = new Map<string, RegisteredTool>();
  for (const { name, source, changedAt, declaration } of rows) {
    const declared = JSON.parse(declaration) as LinkedTool;
    const latest = tools.get(name);
    if (!latest) tools.set(name, { ...declared, source, changedAt, namesakes: [] });
    else if (latest.identity !== declared.identity) latest.namesakes.push(source);
  }
  return tools;
}
