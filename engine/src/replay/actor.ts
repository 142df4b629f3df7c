import type { ModelContext, Session } from '../api';
import { chatDialect } from '../chat-dialect';
import type { ChatMessage } from '../recording';
import type { VirtualClock } from '../virtual-clock';
import { ASSUMED, callsOf, type Script, type ScriptCall, type ScriptStep } from './script';

const OFF_SCRIPT: ChatMessage = { role: 'assistant', content: 'This history was never recorded.' };

const messagesOf = ({ message, calls }: ScriptStep): ChatMessage[] => [
  message,
  ...calls.map(({ id, result }) => ({ role: 'tool', tool_call_id: id, content: result })),
];

/** Plays the user and the model of one run. */
export class Actor {
  readonly #unmade: Set<ScriptCall>;
  readonly #history: ChatMessage[] = [];
  /** The model's steps, by the number of messages before each. */
  readonly #replies = new Map<number, ScriptStep>();

  constructor(
    private readonly script: Script,
    private readonly clock: VirtualClock,
  ) {
    this.#unmade = new Set(callsOf(script));
    for (const step of script.steps) {
      if (step.role === 'assistant') this.#replies.set(this.#history.length, step);
      for (const message of messagesOf(step)) this.#history.push(message);
    }
  }

  async play(session: Session) {
    let length = 0;
    for (const step of this.script.steps) {
      if (step.role === 'user') {
        await this.clock.sleep(step.pauseMs);
        session.observe({ role: 'user', content: step.text });
      } else {
        await session.think(this.#history.slice(0, length), (messages, context) => this.#reply(messages, context));
        await Promise.all(step.calls.map((call) => this.#call(session, call)));
      }
      length += 1 + step.calls.length;
    }
    await session.end();
  }

  /** The call still to come that a guess matches, if any. */
  coming(key: string): ScriptCall | undefined {
    for (const call of this.#unmade) if (call.key === key) return call;
    return undefined;
  }

  async #call(session: Session, call: ScriptCall) {
    await session.call(call.tool, call.args, { callId: call.id, extra: call, reuse: !call.blind });
    this.#unmade.delete(call);
  }

  /** A turn started early gets the recorded reply only on the recorded history. */
  async #reply(messages: ChatMessage[], { signal, speculative }: ModelContext): Promise<ChatMessage> {
    const step = this.#replies.get(messages.length);
    const onScript = step && (!speculative || this.#isRecorded(messages));
    await this.clock.sleep(onScript ? step.pauseMs : ASSUMED.thinkMs, signal);
    return onScript ? step.message : OFF_SCRIPT;
  }

  #isRecorded(messages: ChatMessage[]) {
    const from = messages.findIndex((message, index) => message !== this.#history[index]);
    const recorded = this.#history.slice(from, messages.length);
    return from < 0 || chatDialect.historyKey(messages.slice(from)) === chatDialect.historyKey(recorded);
  }
}
