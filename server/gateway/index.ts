import { LRUCache } from 'lru-cache';
import type { Connectors } from '../connectors';
import type { Running } from '../connectors/running';
import type { Runtime } from '../runtime';
import { Conversations, MAX_SESSIONS } from './conversations';
import { Bridges } from './mcp/bridges';
import { PromptGate } from './mcp/prompt-gate';
import { SessionIds } from './mcp/session-ids';

/** What the HTTP gateway remembers between requests. */
export class Gateway {
  readonly conversations: Conversations;
  readonly sessionIds: SessionIds;
  /** Calls that a later request may cancel, by session and request id. */
  readonly openCalls = new Map<string, AbortController>();
  readonly gates = new LRUCache<string, PromptGate>({ max: MAX_SESSIONS, memoMethod: () => new PromptGate() });
  readonly #bridges = new Map<Running, Bridges>();

  constructor(
    private readonly runtime: Runtime,
    connectors: Connectors,
  ) {
    this.conversations = new Conversations(runtime);
    this.sessionIds = new SessionIds(connectors.signingKey);
    connectors.onStop(() => Promise.all([...this.#bridges.values()].map((bridges) => bridges.close())));
  }

  bridgesOf(running: Running) {
    return this.#bridges.getOrInsertComputed(running, () => new Bridges(this.runtime, running));
  }
}

const gateways = new WeakMap<Runtime, Gateway>();

export function gatewayOf({ runtime, services }: { runtime: Runtime; services: { connectors: Connectors } }) {
  return gateways.getOrInsertComputed(runtime, () => new Gateway(runtime, services.connectors));
}
