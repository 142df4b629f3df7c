import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord, messageOf } from '@forerun/engine/events';
import {
  isRequest,
  isStateless,
  nextOwnId,
  type Fields,
  type Message,
  type Reply,
  type Request,
} from '../../connectors/mcp/message';
import type { ListedTool } from '../../connectors/mcp/tool';
import { lastingMetaOf } from '../mcp/relayed-call';
import type { LocalOptions, LocalProject } from './local-project';
import type { Catalogue } from './relay';

/** If the engine is not ready by then, the calls so far go unrecorded. */
const START_MS = 2000;
const LISTING_TIMEOUT_MS = 30_000;
const MAX_PAGES = 100;

export const say = (text: string) => console.error(`forerun: ${text}`);

/** What `forerun mcp` knows of its server. Until that is ready, and if it never is, calls pass straight through. */
export class LocalHost implements Catalogue {
  readonly prefix = '';
  #project?: LocalProject;
  #opening?: Promise<void>;
  #listing?: Promise<void>;
  #meta?: Fields;
  #listings = 0;
  #isListed = false;
  readonly #started = sleep(START_MS, undefined, { ref: false });

  constructor(
    private readonly options: LocalOptions,
    private readonly ask: (request: Request, signal: AbortSignal) => Promise<Reply>,
  ) {}

  get engine() {
    return this.#project?.engine;
  }

  get isOutdated() {
    return !this.#isListed;
  }

  tool(name: string) {
    return this.#project?.tools.get(name);
  }

  get starting() {
    if (this.#project?.tools.size) return undefined;
    // The message that begins the listing may be this very call, which is heard just after.
    return Promise.race([Promise.resolve().then(() => this.#listing), this.#started]);
  }

  conversation() {
    return this.#project?.conversation();
  }

  /** Lists the tools once the client has begun, and whenever it lists them itself: not every server says when they change. */
  heard(message: Message) {
    const begins =
      message.method === 'notifications/initialized' || (isStateless(message) && message.method !== 'server/discover');
    const relists = isRequest(message) && message.method === 'tools/list' && !message.params?.cursor;
    if (this.#meta ? !relists : !begins) return;
    this.#meta = lastingMetaOf(message);
    this.toolsChanged();
  }

  toolsChanged() {
    if (!this.#meta) return;
    this.#isListed = false;
    const turn = ++this.#listings;
    const update = async () => {
      const [tools] = await Promise.all([this.#list(), this.#open()]);
      if (turn !== this.#listings) return this.#listing;
      this.#project?.setTools(tools);
      this.#isListed = true;
    };
    this.#listing = update().catch((error: unknown) =>
      say(`Nothing will run early, since the tools could not be listed: ${messageOf(error)}`),
    );
  }

  #open() {
    return (this.#opening ??= import('./local-project')
      .then(async ({ openLocalProject }) => void (this.#project = await openLocalProject(this.options, say)))
      .catch((error: unknown) =>
        say(`Calls pass straight through, since Forerun could not start: ${messageOf(error)}`),
      ));
  }

  async #list() {
    const tools: ListedTool[] = [];
    const signal = AbortSignal.timeout(LISTING_TIMEOUT_MS);
    let cursor: unknown;
    for (let page = 0; page < MAX_PAGES && (page === 0 || cursor); page++) {
      const { result } = (
        await this.ask({ id: nextOwnId(), method: 'tools/list', params: { cursor, _meta: this.#meta } }, signal)
      ).message;
      const listed: unknown[] = Array.isArray(result?.tools) ? result.tools : [];
      tools.push(...listed.filter((tool): tool is ListedTool => isRecord(tool) && typeof tool.name === 'string'));
      cursor = result?.nextCursor;
    }
    return tools;
  }

  async close() {
    await this.#opening;
    await this.#project?.close();
  }
}
