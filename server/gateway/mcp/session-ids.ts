import { createHmac, timingSafeEqual } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Fields } from '../../connectors/mcp/message';
import { MAX_SESSIONS } from '../conversations';

/** What an `Mcp-Session-Id` holds, so that any instance can serve the session. */
export interface Ticket {
  id: string;
  /** The upstream's own session id. */
  upstream?: string;
  /** For a server on stdio: the instance that started it, and how the client greeted it. */
  instance?: string;
  greeting?: Fields;
}

/** Issues session ids that work only for one principal, at one endpoint. */
export class SessionIds {
  /** Checking a signature anew would be a twentieth of a call's cost. */
  readonly #checked = new LRUCache<string, Ticket>({ max: MAX_SESSIONS });

  constructor(private readonly key: string) {}

  issue(ticket: Ticket, owner: string): string {
    return this.#signed(Buffer.from(JSON.stringify(ticket)).toString('base64url'), owner);
  }

  read(sessionId: string, owner: string): Ticket | undefined {
    const key = `${sessionId}\n${owner}`;
    const known = this.#checked.get(key);
    if (known) return known;
    const [payload = ''] = sessionId.split('.');
    const [given, expected] = [Buffer.from(sessionId), Buffer.from(this.#signed(payload, owner))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    const ticket = JSON.parse(Buffer.from(payload, 'base64url').toString()) as Ticket;
    this.#checked.set(key, ticket);
    return ticket;
  }

  #signed(payload: string, owner: string) {
    return `${payload}.${createHmac('sha256', this.key).update(`${payload}.${owner}`).digest('base64url')}`;
  }
}
