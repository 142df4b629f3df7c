import { isRecord } from '@forerun/engine/events';
import type { LoggedTool } from './types';
import { fieldsOf, itemsOf, nameOf } from './values';

/** Tool definitions as any of the APIs writes them. */
export function toolsOf(definitions: unknown): LoggedTool[] {
  return itemsOf(definitions).flatMap((entry) => {
    const outer = isRecord(entry.tool) ? fieldsOf(entry.tool.json_schema) : entry;
    const tool = isRecord(outer.function) ? outer.function : outer;
    const name = nameOf(tool.name);
    const schema = fieldsOf(tool.inputSchema ?? tool.input_schema ?? tool.parameters);
    const description = typeof tool.description === 'string' ? tool.description : undefined;
    return name ? [{ name, description, inputSchema: Object.keys(schema).length ? schema : undefined }] : [];
  });
}
