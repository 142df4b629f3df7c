import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Fields } from '../../connectors/mcp/message';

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
  constructor(private readonly key: string) {}

  issue(ticket: Ticket, owner: string): string {
    return this.#signed(Buffer.from(JSON.stringify(ticket)).toString('base64url'), owner);
  }

  read(sessionId: string, owner: string): Ticket | undefined {
    const [payload = ''] = sessionId.split('.');
    const [given, expected] = [Buffer.from(sessionId), Buffer.from(this.#signed(payload, owner))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    return JSON.parse(Buffer.from(payload, 'base64url').toString()) as Ticket;
  }

  #signed(payload: string, owner: string) {
    return `${payload}.${createHmac('sha256', this.key).update(`${payload}.${owner}`).digest('base64url')}`;
  }
}
