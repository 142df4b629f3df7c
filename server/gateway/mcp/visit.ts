import { randomUUID } from 'node:crypto';
import { classifyInboundRequest } from '@modelcontextprotocol/server';
import {
  failure,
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
import { mismatchedHeader } from './mirrored-headers';
import type { Ticket } from './session-ids';

const PARSE_ERROR = -32700;
const HEADER_MISMATCH = -32020;
const SESSION_NOT_FOUND = -32001;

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
    this.text = new TextDecoder().decode(body);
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
    return work(controller.signal).finally(() => this.gateway.openCalls.delete(key));
  }

  applyCancellations() {
    for (const { method, params } of this.messages) {
      if (method === 'notifications/cancelled')
        this.gateway.openCalls.get(JSON.stringify([this.ticket?.id, params?.requestId]))?.abort();
    }
  }

  refuse(status: number, message: string, code = INVALID_REQUEST) {
    return sendJson(this.c, status, failure(this.request?.id, message, code));
  }

  refuseSession() {
    return this.refuse(404, 'Session not found', SESSION_NOT_FOUND);
  }

  /** Answers a POST that Streamable HTTP does not allow, where no upstream will judge it. */
  refuseMalformed(inputSchema: unknown) {
    if (!/^application\/json\b/i.test(this.header('content-type') ?? ''))
      return this.refuse(415, 'Content-Type must be application/json.');
    if (!this.messages.length) return this.refuse(400, 'The body is not a JSON-RPC message.', PARSE_ERROR);
    const outcome = classifyInboundRequest({
      httpMethod: 'POST',
      protocolVersionHeader: this.header('mcp-protocol-version'),
      mcpMethodHeader: this.header('mcp-method'),
      body: this.single ?? this.messages,
    });
    if (outcome.kind === 'reject') {
      const { httpStatus, code, message, data } = outcome;
      return sendJson(this.c, httpStatus, serialise({ id: this.request?.id ?? null, error: { code, message, data } }));
    }
    const wrong =
      this.isStateless && this.request && mismatchedHeader(this.request, inputSchema, this.c.env.incoming.headers);
    return wrong
      ? this.refuse(400, `The ${wrong} header is missing, or disagrees with the body.`, HEADER_MISMATCH)
      : undefined;
  }
}
