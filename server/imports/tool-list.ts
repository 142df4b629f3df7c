import { isRecord, messageOf, toolPolicySchema } from '@forerun/engine';
import type { ReplayTool } from '@forerun/engine/replay';
import { z } from 'zod';
import { toolsOf } from './formats/tools';
import type { LoggedTool } from './formats/types';
import { fieldsOf } from './formats/values';
import { LIMITS } from './limits';
import { BadLog } from './problems';

const settingsSchema = z.object(toolPolicySchema.shape).omit({ grantedFor: true });

export const isToolList = (file: string) => /(^|[./\\])tools\.json$/i.test(file);

/** Reads a list of tools: definitions in any API's form, with `readOnly` and any other setting beside the name. */
export function parseToolList(file: string, text: string): ReplayTool[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new BadLog(`${file}: not valid JSON: ${messageOf(error)}`);
  }
  const entries = isRecord(parsed) ? parsed.tools : parsed;
  if (!Array.isArray(entries)) throw new BadLog(`${file}: expected a list like [{ "name": "…", "readOnly": true }]`);
  if (entries.length > LIMITS.tools) throw new BadLog(`${file}: it lists more than ${LIMITS.tools} tools`);
  return entries.map((entry, index) => {
    const [tool] = toolsOf([entry]);
    if (!tool) throw new BadLog(`${file}: tool ${index + 1} has no name`);
    const settings = settingsSchema.safeParse(
      Object.fromEntries(Object.entries(fieldsOf(entry)).filter(([, value]) => value !== null)),
    );
    if (!settings.success) throw new BadLog(`${file}: ${tool.name}: ${z.prettifyError(settings.error)}`);
    return { ...tool, ...settings.data };
  });
}

/** The tools to replay with: what the logs define, overruled by what was listed. A read may run early unless it says not. */
export function replayTools(logged: Iterable<LoggedTool>, listed: ReplayTool[]): ReplayTool[] {
  const tools = new Map<string, ReplayTool>();
  for (const tool of [...logged, ...listed]) {
    const given = Object.entries(tool).filter(([, value]) => value !== undefined);
    tools.set(tool.name, { name: tool.name, ...tools.get(tool.name), ...Object.fromEntries(given) });
  }
  return [...tools.values()].map((tool) => ({ allowSpeculative: tool.readOnly, ...tool }));
}
