import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '@forerun/engine';
import { messageOf } from '@forerun/engine/events';
import { failure, isRequest, type Id, type Message, type Request } from '../../connectors/mcp/message';
import type { McpTool } from '../../connectors/mcp/tool';
import type { Conversation } from '../conversation';
import {
  asWrite,
  isToolCall,
  isToolsChange,
  mayRunEarlyOn,
  relayCall,
  signalsChange,
  type GuessSender,
} from '../mcp/relayed-call';
import { Pipe, type Bytes, type PipeEnds } from './pipe';

/** What a relay knows of its server's tools. */
export interface Catalogue {
  /** Absent while the store is opening, or if it cannot be. Calls then pass straight through. */
  readonly engine: Engine | undefined;
  /** By the server's name for it. */
  tool(name: string): McpTool | undefined;
  /** The name of a tool to the engine. */
  readonly prefix: string;
  readonly isOutdated: boolean;
  /** Set while the engine is about to be ready. */
  readonly starting?: Promise<unknown>;
  toolsChanged(): void;
}

type ConversationOf = () => Conversation | undefined | Promise<Conversation | undefined>;

/** Stands between a client and a server on stdio. Only `tools/call` takes a detour, through the engine. */
export class Relay {
  readonly pipe: Pipe;
  readonly #id = randomUUID();
  #calls = 0;
  readonly #open = new Map<Id, AbortController>();

  constructor(
    ends: Omit<PipeEnds, 'onNotification'>,
    private readonly catalogue: Catalogue,
  ) {
    this.pipe = new Pipe({ ...ends, onNotification: (message) => this.#notice(message) });
  }

  /** `messages` are those in `line`, and `single` the one unless it is a batch. */
  fromClient(
    line: Bytes,
    { messages, single }: { messages: Message[]; single?: Message },
    conversationOf: ConversationOf,
  ) {
    if (single && isRequest(single)) {
      if (!isToolCall(single)) return void this.#track(single, (signal) => this.#forward(line, single, signal));
      this.#calls++;
      return void this.#track(single, (signal) => this.#call(line, single, signal, conversationOf)).then(
        () => this.#calls--,
      );
    }
    this.pipe.ends.toServer(line);
    for (const message of messages) {
      if (isRequest(message)) void this.#track(message, (signal) => this.#follow(message, signal));
      else if (message.method === 'notifications/cancelled') this.#open.get(message.params?.requestId as Id)?.abort();
      else this.#notice(message);
    }
  }

  /** The client has no more to say. Ends the server's input after the last call, and resolves once all else is answered. */
  async finish(endInput: () => void) {
    while (this.#calls) await sleep(10);
    endInput();
    while (this.#open.size) await sleep(10);
  }

  /** Gives up the requests under way, once the server has gone. */
  close() {
    for (const controller of this.#open.values()) controller.abort();
  }

  async #track({ id }: Request, work: (signal: AbortSignal) => Promise<unknown>) {
    const controller = new AbortController();
    this.#open.set(id, controller);
    try {
      await work(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) this.#answer(id, failure(id, messageOf(error)));
    } finally {
      if (this.#open.get(id) === controller) this.#open.delete(id);
    }
  }

  #answer(id: Id, text: string) {
    this.pipe.ends.toClient(text, { id });
  }

  #asWrite(request: Request, work: () => Promise<unknown>) {
    // A call that began before the engine was ready must still outdate what was guessed meanwhile.
    return asWrite(() => this.catalogue.engine, request, work);
  }

  /** For a request in a batch, which has gone to the server already. */
  #follow(request: Request, signal: AbortSignal) {
    const reply = this.pipe.replyTo(request.id, signal).catch(() => {});
    return this.#asWrite(request, () => reply);
  }

  #forward(line: Bytes, request: Request, signal: AbortSignal) {
    const forward = () => this.pipe.forward(line, request, signal);
    return signalsChange(request) ? this.#asWrite(request, forward) : forward();
  }

  async #call(line: Bytes, request: Request, signal: AbortSignal, conversationOf: ConversationOf) {
    const { pipe, catalogue } = this;
    const { starting } = catalogue;
    // No call waits for the engine. One that comes first goes on at once, and the engine follows it from behind.
    const sent = starting && pipe.forward(line, request, signal);
    sent?.catch(() => {});
    if (starting) await starting;
    const conversation = await conversationOf();
    const tool = catalogue.tool(request.params?.name as string);
    if (!conversation || !tool) return sent ? this.#asWrite(request, () => sent) : this.#forward(line, request, signal);
    const reply = await relayCall(conversation, {
      request,
      tool,
      signal,
      connection: this.#id,
      isOrdinary: !sent && !catalogue.isOutdated,
      forward: () => sent ?? pipe.forward(line, request, signal, tool.name),
      mayRunEarly: mayRunEarlyOn(catalogue, pipe.gate),
      sendGuess: this.#sendGuess,
    });
    if (reply) this.#answer(request.id, reply);
  }

  readonly #sendGuess: GuessSender = (guess, { name }, { signal }) =>
    this.pipe.gate.guess(this.catalogue.prefix + name, signal, (gated) => this.pipe.ask(guess, gated));

  #notice(message: Message) {
    if (isToolsChange(message)) this.catalogue.toolsChanged();
    if (signalsChange(message)) void this.catalogue.engine?.announceWrite({ source: message.method });
  }
}
