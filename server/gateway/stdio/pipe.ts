import {
  cancellation,
  isRequest,
  isResponse,
  messagesOf,
  OWN_ID,
  serialise,
  type Id,
  type Message,
  type Reply,
  type Request,
} from '../../connectors/mcp/message';
import { isPrompt, PromptGate, promptRefusal } from '../mcp/prompt-gate';

export type Bytes = Buffer | string;

export interface PipeEnds {
  toServer(line: Bytes): void;
  /** `message` is the line's, unless it is a batch or not JSON. */
  toClient(line: Bytes, message: Message | undefined): void;
  /** For a client that takes every line, whatever it says. */
  sendUnread?(line: Buffer, onSent: () => void): void;
  onNotification(message: Message): void;
}

/** One connection over stdio, shared by a client's messages and Forerun's own requests. */
export class Pipe {
  readonly gate = new PromptGate();
  readonly #waiting = new Map<Id, (reply: Reply) => void>();

  constructor(readonly ends: PipeEnds) {}

  /** Sends a client's request as it came. The reply goes to the client, and then resolves this. */
  async forward(line: Bytes, { id }: Request, signal: AbortSignal, tool?: string): Promise<Reply> {
    signal.throwIfAborted();
    const done = this.gate.real(tool);
    this.ends.toServer(line);
    return this.replyTo(id, signal).finally(done);
  }

  /** Makes a request that the client never hears of. */
  async ask(request: Request, signal: AbortSignal): Promise<Reply> {
    this.ends.toServer(serialise(request));
    return this.replyTo(request.id, signal).catch((error: unknown) => {
      this.ends.toServer(cancellation(request.id));
      throw error;
    });
  }

  replyTo(id: Id, signal: AbortSignal) {
    return new Promise<Reply>((resolve, reject) => {
      const abort = () => {
        this.#waiting.delete(id);
        reject(signal.reason as Error);
      };
      signal.addEventListener('abort', abort, { once: true });
      this.#waiting.set(id, (reply) => {
        this.#waiting.delete(id);
        signal.removeEventListener('abort', abort);
        resolve(reply);
      });
    });
  }

  fromServer(line: Buffer) {
    // Most lines can go on before they are parsed, so that the client need not wait for that.
    const mayBeOurs = () => line.includes(OWN_ID) || (!this.gate.isOpen && line.includes('"method"'));
    if (this.ends.sendUnread && !mayBeOurs()) this.ends.sendUnread(line, () => this.#take(line, true));
    else this.#take(line, false);
  }

  #take(line: Buffer, isSent: boolean) {
    const text = line.toString();
    const { messages, single } = messagesOf(text);
    const pass = () => void (isSent || this.ends.toClient(line, single));
    if (single && isPrompt(single))
      return this.gate.admit({ pass, refuse: () => this.ends.toServer(promptRefusal(single)) });
    if (!(single && isResponse(single) && String(single.id).startsWith(OWN_ID))) pass();
    for (const message of messages) {
      if (isResponse(message)) this.#waiting.get(message.id as Id)?.({ message, text: single && text });
      else if (!isRequest(message)) this.ends.onNotification(message);
    }
  }
}
