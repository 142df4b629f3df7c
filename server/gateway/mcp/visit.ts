import { randomUUID } from 'node:crypto';
import {
  INVALID_REQUEST,
  isRequest,
  isStateless,
  messagesOf,
  metaOf,
  serialise,
  type Id,
  type Message,
} from '../../connectors/mcp/message';
import type { Gateway } from '..';
import { callerOf, departureOf, headerLabel, labelOf, type Caller, type GatewayContext } from '../caller';
import { sendJson } from '../respond';
import type { Ticket } from './session-ids';

/** How long a call is followed once its client has gone, to learn when it stops writing. */
const ORPHAN_MS = 60_000;
const SESSION_NOT_FOUND = -32001;

const utf8 = new TextDecoder();

/** One HTTP request to an MCP endpoint. */
export class Visit {
  readonly caller: Caller;
  readonly text: string;
  readonly messages: Message[];
  readonly single?: Message;
  readonly ticket?: Ticket;
  readonly isStateless: boolean;
  readonly #owner: string;

  /** `endpoint` changes when the server behind it does, and no session outlives that. */
  constructor(
    readonly c: GatewayContext,
    readonly gateway: Gateway,
    readonly body: Buffer,
    endpoint: string,
  ) {
    this.caller = callerOf(c);
    this.text = utf8.decode(body);
    ({ messages: this.messages, single: this.single } = messagesOf(this.text));
    this.isStateless = this.single !== undefined && isStateless(this.single);
    this.#owner = JSON.stringify([this.caller.principal, endpoint]);
    if (this.namesSession) this.ticket = gateway.sessionIds.read(this.header('mcp-session-id') ?? '', this.#owner);
  }

  get method() {
    return this.c.env.incoming.method;
  }

  get outgoing() {
    return this.c.env.outgoing;
  }

  get request() {
    return this.single && isRequest(this.single) ? this.single : undefined;
  }

  get isGreeting() {
    return this.request?.method === 'initialize' && !this.isStateless;
  }

  get namesSession() {
    return !this.isStateless && !this.isGreeting && this.header('mcp-session-id') !== undefined;
  }

  header(name: string) {
    return this.c.env.incoming.headers[name] as string | undefined;
  }

  /** An explicit id comes before the protocol's, since one connection may carry many conversations. */
  conversation() {
    const named =
      labelOf(metaOf(this.single ?? {})['forerun/session'], 'forerun/session') ??
      headerLabel(this.c, 'X-Forerun-Session');
    return this.gateway.conversations.of(this.caller, named ?? this.ticket?.id);
  }

  newSession(details: Omit<Ticket, 'id'> = {}) {
    const ticket = { id: `mcp-${randomUUID()}`, ...details };
    return { ticket, headers: { 'mcp-session-id': this.gateway.sessionIds.issue(ticket, this.#owner) } };
  }

  /** A stateless client cancels by hanging up. Any other says so, and hanging up means nothing. */
  async cancellable<Result>(id: Id, work: (signal: AbortSignal) => Promise<Result>) {
    if (!this.ticket) return work(departureOf(this.c).signal);
    const [key, controller] = [JSON.stringify([this.ticket.id, id]), new AbortController()];
    this.gateway.openCalls.set(key, controller);
    this.outgoing.once(
      'close',
      () => this.outgoing.writableEnded || setTimeout(() => controller.abort(), ORPHAN_MS).unref(),
    );
    return work(controller.signal).finally(() => this.gateway.openCalls.delete(key));
  }

  applyCancellations() {
    for (const { method, params } of this.messages) {
      if (method === 'notifications/cancelled')
        this.gateway.openCalls.get(JSON.stringify([this.ticket?.id, params?.requestId]))?.abort();
    }
  }

  refuse(status: number, message: string, code = INVALID_REQUEST, data?: unknown) {
    return sendJson(this.c, status, serialise({ id: this.request?.id ?? null, error: { code, message, data } }));
  }

  refuseSession() {
    return this.refuse(404, 'Session not found', SESSION_NOT_FOUND);
  }
}
