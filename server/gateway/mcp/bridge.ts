import type { ServerResponse } from 'node:http';
import {
  cancellation,
  failure,
  isResponse,
  messagesOf,
  metaOf,
  nextOwnId,
  serialise,
  type Fields,
  type Id,
  type Message,
} from '../../connectors/mcp/message';
import type { Launch } from '../../connectors/mcp/process';
import { dataLines, openStream, write } from '../respond';
import { startChild, type Child } from '../stdio/child';
import { lineWriter, readLines } from '../stdio/lines';
import type { Bytes } from '../stdio/pipe';
import { Relay, type Catalogue } from '../stdio/relay';
import type { Exchange } from './exchange';

const MAX_QUEUED = 100;
const GREETING_TIMEOUT_MS = 30_000;
const SUBSCRIPTION_KEY = 'io.modelcontextprotocol/subscriptionId';
/** What a server says in the course of a call, as against news for the whole session. */
const DURING_CALL = /^(elicitation|sampling)\/|^notifications\/(message|cancelled)$/;

/** A server on stdio, served over HTTP to one session, or to one principal's stateless requests. */
export class Bridge {
  readonly child: Child;
  readonly #relay: Relay;
  readonly #exchanges = new Set<Exchange>();
  readonly #queued: Bytes[] = [];
  #stream?: ServerResponse;
  /** Pending while the server is being greeted for a client that began on another instance. */
  greeted?: Promise<void>;

  constructor(
    launch: Launch,
    catalogue: Catalogue,
    private readonly isStateless: boolean,
  ) {
    this.child = startChild(launch);
    const toClient = (line: Bytes, message: Message | undefined) => this.#route(line, message);
    this.#relay = new Relay({ toServer: lineWriter(this.child.input), toClient }, catalogue);
    readLines(this.child.output, (line) => this.#relay.pipe.fromServer(line));
    void this.child.exited.then(({ problem = 'The MCP server has exited.' }) => {
      this.#relay.close();
      const open = [...this.#exchanges].flatMap(({ awaited }) => [...awaited] as Id[]);
      for (const id of open) this.#route(failure(id, problem), { id });
      this.#stream?.end();
    });
  }

  get isInUse() {
    return this.#exchanges.size > 0 || this.#stream !== undefined;
  }

  async greet(params: Fields) {
    await this.#relay.pipe.ask(
      { id: nextOwnId(), method: 'initialize', params },
      AbortSignal.timeout(GREETING_TIMEOUT_MS),
    );
    this.#say(serialise({ method: 'notifications/initialized' }));
  }

  listen(outgoing: ServerResponse) {
    this.#stream?.end();
    openStream((this.#stream = outgoing));
    outgoing.once('close', () => this.#stream === outgoing && (this.#stream = undefined));
    for (const line of this.#queued.splice(0)) write(outgoing, dataLines(line.toString()));
  }

  post(exchange: Exchange) {
    const { visit, awaited, parsed } = exchange;
    if (awaited.size) {
      this.#exchanges.add(exchange);
      for (const line of this.#queued.splice(0)) exchange.emit(line);
    } else visit.outgoing.writeHead(202).end();
    visit.outgoing.once('close', () => {
      this.#exchanges.delete(exchange);
      if (this.isStateless) for (const id of awaited) this.#say(cancellation(id as Id));
    });
    this.#relay.fromClient(exchange.line, parsed, () => visit.conversation());
    for (const { method, params } of parsed.messages) {
      if (method === 'notifications/cancelled') this.#awaiting(params?.requestId)?.settle(params?.requestId as Id);
    }
  }

  #say(line: string) {
    this.#relay.fromClient(line, messagesOf(line), () => undefined);
  }

  #awaiting(id: unknown) {
    return this.#exchanges.values().find(({ awaited }) => awaited.has(id));
  }

  #route(line: Bytes, message: Message | undefined): void {
    if (!message) return messagesOf(line.toString()).messages.forEach((part) => this.#route(serialise(part), part));
    const { id, error, method = '', params } = message;
    if (isResponse(message)) return this.#awaiting(id)?.settle(id as Id, { line, error });
    const open = [...this.#exchanges].filter(({ awaited }) => awaited.size);
    const calls = open.filter(({ visit }) => visit.request?.method !== 'subscriptions/listen');
    const exchange =
      this.#awaiting(metaOf(message)[SUBSCRIPTION_KEY]) ??
      open.find(({ progressToken }) => progressToken !== undefined && progressToken === params?.progressToken) ??
      // Stateless requests may belong to different conversations, so a log line goes only where it is sure to belong.
      ((this.isStateless ? calls.length === 1 && DURING_CALL.test(method) : DURING_CALL.test(method) || !this.#stream)
        ? calls.at(-1)
        : undefined);
    if (exchange) exchange.emit(line);
    else if (this.#stream) write(this.#stream, dataLines(line.toString()));
    else if (!this.isStateless && this.#queued.length < MAX_QUEUED) this.#queued.push(line);
  }
}
