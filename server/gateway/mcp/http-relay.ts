import type { Engine } from '@forerun/engine';
import type { Dispatcher } from 'undici';
import { isOverload, refusalBy, type Endpoint } from '../../connectors/mcp/endpoint';
import { isRequest, isResponse, type Message, type Reply, type Request } from '../../connectors/mcp/message';
import type { McpTool } from '../../connectors/mcp/tool';
import type { Running } from '../../connectors/running';
import { departureOf } from '../caller';
import { sendJson, write } from '../respond';
import { guessSender, tell } from './http-guess';
import { mismatchedHeader } from './mirrored-headers';
import { isPrompt, PromptGate, promptRefusal } from './prompt-gate';
import { isEventStream, readAnswer, relayEvents } from './read-answer';
import { asWrite, isToolCall, isToolsChange, mayRunEarlyOn, relayCall, signalsChange } from './relayed-call';
import type { Visit } from './visit';

/** Only these go upstream: never the client's key or cookies. */
const SENT = /^(accept|content-type|last-event-id|traceparent|tracestate|baggage|mcp-(?!session-id).*)$/;
const PER_CALL = /^(last-event-id|traceparent|tracestate|mcp-(method|name|param-.*))$/;
const RETURNED = /^(content-(type|length)|cache-control|allow|retry-after|mcp-(?!session-id).*)$/;

const HEAD_WAIT_MS = 20;

const pick = (headers: object, wanted: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => wanted(name))) as Record<string, string>;

/** Passes one request to an MCP server over HTTP, and its answer back as it comes. */
export class HttpRelay {
  readonly #headers: Record<string, string>;
  readonly #gate: PromptGate;
  readonly #engine: Engine;

  constructor(
    private readonly visit: Visit,
    private readonly running: Running,
    private readonly endpoint: Endpoint,
  ) {
    const { ticket, c, gateway, caller } = visit;
    this.#headers = pick(c.env.incoming.headers, (name) => SENT.test(name));
    if (ticket?.upstream) this.#headers['mcp-session-id'] = ticket.upstream;
    this.#gate = ticket ? gateway.gates.memo(ticket.id) : new PromptGate();
    this.#engine = c.var.runtime.project(caller.projectId).engine;
  }

  async serve() {
    const { visit } = this;
    const { request } = visit;
    const tool =
      request && isToolCall(request) && (this.running.tools.get(request.params?.name as string) as McpTool | undefined);
    if (request && tool) return visit.cancellable(request.id, (signal) => this.#call(request, tool, signal));
    visit.applyCancellations();
    const pass = async () => void (await this.#forward(departureOf(visit.c).signal));
    const change =
      visit.body.length && !visit.messages.length
        ? { method: 'an unreadable request' }
        : visit.messages.find(signalsChange);
    return change ? asWrite(() => this.#engine, change, pass) : pass();
  }

  async #call(request: Request, tool: McpTool, signal: AbortSignal) {
    const { visit, running, endpoint } = this;
    const gate = this.#gate;
    const lasting = pick(this.#headers, (name) => !PER_CALL.test(name));
    const isMirrored = !visit.isStateless || !mismatchedHeader(request, tool.inputSchema, this.#headers);
    const reply = await relayCall(visit.conversation(), {
      request,
      tool,
      signal,
      connection: [running.options.version, lasting],
      isOrdinary: isMirrored && !running.isOutdated,
      mayRunEarly: mayRunEarlyOn(running, gate),
      sendGuess: guessSender(endpoint, gate, lasting, running.definition.prefix),
      forward: async () => (await this.#forward(signal, tool.name)) ?? { message: {} },
    });
    if (reply) sendJson(visit.c, 200, reply);
  }

  /** Resolves with the reply as soon as it has passed, or with nothing once the answer has ended without one. */
  #forward(signal: AbortSignal, tool?: string) {
    const { visit } = this;
    const { outgoing, request } = visit;
    const done = visit.messages.some(isRequest) ? this.#gate.real(tool) : undefined;
    return new Promise<Reply | undefined>((resolve, reject) => {
      const relay = async () => {
        const body = visit.body.length ? visit.body : undefined;
        const answer = await this.endpoint.request({
          method: visit.method as Dispatcher.HttpMethod,
          headers: this.#headers,
          body,
          signal,
        });
        this.#writeHead(answer);
        if (visit.method === 'GET' && isEventStream(answer)) return this.#relayEvents(answer);
        const onMessage = (reply: Reply) => {
          if (isResponse(reply.message) && reply.message.id === request?.id && !isOverload(answer.statusCode))
            resolve(reply);
          else this.#notice(reply.message);
        };
        await readAnswer(answer, {
          onChunk: (chunk) => write(outgoing, chunk),
          onEnd: () => outgoing.end(),
          onMessage,
        });
        if (isOverload(answer.statusCode)) throw refusalBy(answer.statusCode, answer.headers['retry-after']);
      };
      relay().then(
        () => resolve(undefined),
        (error: Error) => {
          if (outgoing.headersSent && !outgoing.writableEnded)
            void (signal.aborted ? outgoing.end() : outgoing.destroy());
          reject(error);
        },
      );
    }).finally(done);
  }

  #writeHead(answer: Dispatcher.ResponseData) {
    const { statusCode, headers } = answer;
    if (statusCode === 401 || statusCode === 403 || (statusCode >= 300 && statusCode < 400)) {
      // The client would take this for a fault of its own key, or follow it with that key.
      answer.body.on('error', () => {}).destroy();
      throw new Error(`it answered ${statusCode}. Check the connector's address and secret`);
    }
    const isStream = isEventStream(answer);
    const returned = pick(headers, (name) => RETURNED.test(name) && !(isStream && name === 'content-length'));
    const upstream = headers['mcp-session-id'] as string | undefined;
    const session = this.visit.isGreeting && statusCode === 200 ? this.visit.newSession({ upstream }).headers : {};
    const { outgoing } = this.visit;
    outgoing.writeHead(statusCode, {
      ...returned,
      ...session,
      ...(isStream && { 'x-accel-buffering': 'no' }),
    });
    // Most replies follow at once, and then go out with the head in one packet.
    if (isStream) setTimeout(() => outgoing.writableEnded || outgoing.flushHeaders(), HEAD_WAIT_MS).unref();
  }

  #relayEvents(answer: Dispatcher.ResponseData) {
    return relayEvents(answer, this.visit.outgoing, (message, pass) => {
      if (isPrompt(message))
        return this.#gate.admit({ pass, refuse: () => tell(this.endpoint, this.#headers, promptRefusal(message)) });
      // A reply here ends a call whose first stream was cut off, and which may have gone on writing.
      if (isResponse(message)) void this.#engine.announceWrite({ source: 'a resumed call' });
      this.#notice(message);
      pass();
    });
  }

  #notice(message: Message) {
    if (isToolsChange(message)) this.running.toolsChanged();
    if (signalsChange(message)) void this.#engine.announceWrite({ source: message.method });
  }
}
