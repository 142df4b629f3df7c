import type { Tool } from '@forerun/engine';

import type { Config, ConfiguredConnector } from './config';
import { causeOf, MAX_TOOLS, REPLICA_LAG_MS, type Connector } from './connector';
import { Grants } from './grants';
import { openHttp } from './http/connector';
import { openMcp } from './mcp/connector';
import { openSql } from './sql/connector';

/** An MCP server need not announce that its tools have changed. */
const RELIST_MS = 30_000;
const RETRY_MS = 500;

export interface RunningOptions extends ConfiguredConnector, Pick<Config, 'secrets' | 'folder'> {
  /** Set for one made in the console. */
  version?: number;
  /** Hands the tools to the engine, or throws. */
  publish(tools: Tool[]): Promise<void>;
}

export function openConnector(
  { definition, secrets, folder }: Pick<RunningOptions, 'definition' | 'secrets' | 'folder'>,
  onToolsChanged = () => {},
): Connector {
  if (definition.kind === 'http') return openHttp(definition, secrets);
  if (definition.kind === 'sql') return openSql(definition, secrets);
  return openMcp(definition, { secrets, folder, onToolsChanged });
}

/** A connector in use: its tools as they were last listed, or why it has none. */
export class Running {
  connector?: Connector;
  /** By their own names, without the prefix. */
  tools = new Map<string, Tool>();
  error?: string;
  /** Pending while the tools are being listed. */
  listing?: Promise<void>;
  /** The server has said that its tools changed, and they have not been listed since. */
  isOutdated = false;
  readonly #grants = new Grants();
  #published?: string;
  #failures = 0;
  #again = false;
  #closed = false;
  #timer?: NodeJS.Timeout;

  constructor(readonly options: RunningOptions) {}

  get definition() {
    return this.options.definition;
  }

  get lapsed() {
    return this.#grants.lapsed;
  }

  toolsChanged = () => {
    this.isOutdated = this.#again = true;
    void this.refresh();
  };

  refresh(): Promise<void> {
    return (this.listing ??= this.#list().finally(() => (this.listing = undefined)));
  }

  async #list() {
    clearTimeout(this.#timer);
    if (this.#closed) return;
    try {
      this.connector ??= openConnector(this.options, this.toolsChanged);
      do {
        this.#again = false;
        await this.#publish(await this.connector.listTools());
      } while (this.#again);
      this.error = undefined;
      this.isOutdated = false;
    } catch (error) {
      this.error = this.options.secrets.hide(causeOf(error));
    }
    if (this.#closed || (!this.error && 'tools' in this.definition)) return;
    this.#failures = this.error ? this.#failures + 1 : 0;
    const waitMs = this.error ? Math.min(RETRY_MS * 2 ** this.#failures, RELIST_MS) : RELIST_MS;
    this.#timer = setTimeout(() => void this.refresh(), waitMs).unref();
  }

  async #publish(listed: Tool[]) {
    if (listed.length > MAX_TOOLS)
      throw new Error(`It has ${listed.length} tools, and a connector may have ${MAX_TOOLS}.`);
    const { definition, settings } = this.options;
    const tools = new Map<string, Tool>();
    for (const tool of listed) {
      const named = {
        ...tool,
        name: definition.prefix + tool.name,
        upstream: definition.name,
        replicaLagMs: REPLICA_LAG_MS,
      };
      tools.set(
        tool.name,
        this.#grants.apply(named, Object.hasOwn(settings, tool.name) ? settings[tool.name] : undefined),
      );
    }
    const digest = JSON.stringify([...tools.values()]);
    if (this.#closed || digest === this.#published) return;
    const stored = this.options.publish([...tools.values()]);
    this.tools = tools;
    await stored;
    this.#published = digest;
  }

  async close(now: boolean) {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.connector?.close(now);
  }
}
