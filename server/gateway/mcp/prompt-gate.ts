import { failure, INVALID_REQUEST, isRequest, metaOf, type Message, type Request } from '../../connectors/mcp/message';

/** How long a prompt waits for its sender to become clear. */
const HOLD_MS = 3000;
/** How long a server may go on with a guess after it was cancelled. */
const LINGER_MS = 10_000;
const PROMPTS = ['elicitation/create', 'sampling/createMessage'];

/** A server's request for a person's answer or a model's. One that belongs to a task is never a guess's. */
export const isPrompt = (message: Message): message is Request =>
  isRequest(message) &&
  PROMPTS.includes(message.method) &&
  !('io.modelcontextprotocol/related-task' in metaOf(message));

export const promptRefusal = ({ id }: Request) =>
  failure(id, 'A speculative call may not ask for input.', INVALID_REQUEST);

interface Prompt {
  pass(): void;
  refuse(): void;
}

/**
 * Keeps a guess from prompting anyone, on a connection where a prompt does not say which call it is for. With only
 * guesses under way it is refused, and with only real requests it passes. With both it waits for either side to finish.
 */
export class PromptGate {
  /** Tools seen to ask for input. They are not guessed again. */
  readonly prompting = new Set<string>();
  readonly #real = new Set<{ tool?: string }>();
  readonly #guesses = new Set<{ tool: string; controller: AbortController }>();
  #cancelled = { tool: '', at: -Infinity };
  #held: Prompt[] = [];
  #timer?: NodeJS.Timeout;

  get isOpen() {
    return !this.#guesses.size && performance.now() - this.#cancelled.at > LINGER_MS;
  }

  /** Notes a client's request until the returned function is called. */
  real(tool?: string) {
    const entry = { tool };
    this.#real.add(entry);
    return () => {
      this.#real.delete(entry);
      this.#judge();
    };
  }

  async guess<Result>(tool: string, signal: AbortSignal, work: (signal: AbortSignal) => Promise<Result>) {
    const entry = { tool, controller: new AbortController() };
    const cancel = () => entry.controller.abort(signal.reason);
    signal.addEventListener('abort', cancel);
    this.#guesses.add(entry);
    try {
      signal.throwIfAborted();
      return await work(entry.controller.signal);
    } finally {
      signal.removeEventListener('abort', cancel);
      this.#guesses.delete(entry);
      if (entry.controller.signal.aborted) this.#cancelled = { tool, at: performance.now() };
      else if (!this.#guesses.size) this.#release('pass');
    }
  }

  admit(prompt: Prompt) {
    this.#held.push(prompt);
    if (!this.#guesses.size && (this.#real.size || this.isOpen)) return this.#release('pass');
    this.#timer ??= setTimeout(() => this.#giveUp(), HOLD_MS).unref();
    this.#judge();
  }

  #judge() {
    if (this.#held.length && !this.#real.size) this.#release('refuse');
  }

  /** Real calls come first, so a prompt that may be one's passes in the end. */
  #giveUp() {
    this.#stopGuesses();
    this.#release('pass');
  }

  #stopGuesses() {
    if (!this.#guesses.size) this.prompting.add(this.#cancelled.tool);
    for (const { tool, controller } of this.#guesses) {
      this.prompting.add(tool);
      controller.abort(new Error('The tool asked for input.'));
    }
  }

  #release(verdict: keyof Prompt) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#held.length) return;
    if (verdict === 'refuse') this.#stopGuesses();
    else for (const { tool } of this.#real) if (tool) this.prompting.add(tool);
    for (const prompt of this.#held.splice(0)) prompt[verdict]();
  }
}
