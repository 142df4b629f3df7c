import { declarationOf, type Tool, type ToolSettings } from '@forerun/engine';

/**
 * Permissions given by name, in the config file or on the command line. Each holds for the tool as it was first seen
 * by this process, and lapses if the server then changes it.
 */
export class Grants {
  readonly lapsed = new Set<string>();
  readonly #identities = new Map<string, string>();

  apply<Given extends Tool>(tool: Given, settings: ToolSettings | undefined): Given {
    if (!settings) return tool;
    const { identity } = declarationOf(tool);
    const granted = this.#identities.getOrInsert(tool.name, identity);
    if (granted === identity) {
      this.lapsed.delete(tool.name);
      return { ...tool, ...settings };
    }
    this.lapsed.add(tool.name);
    const { readOnly, allowSpeculative, ...limits } = settings;
    return { ...tool, ...limits, ...(readOnly === false && { readOnly }) };
  }
}
