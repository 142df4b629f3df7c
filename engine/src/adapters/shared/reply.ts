import type { Session } from '../../index';

/** Longer arguments are parsed once, at their end, rather than at each closing brace. */
const MAX_EAGER_CHARS = 16_384;

interface StreamedCall {
  name: string;
  text: string;
  args?: unknown;
  whole: boolean;
}

/** The model's arguments, or undefined where they are not JSON. A call with none may come as no text at all. */
export function parseArguments(text: string): unknown {
  try {
    return text.trim() ? JSON.parse(text) : {};
  } catch {
    return undefined;
  }
}

/** Follows one reply as it streams, and tells the session of each call once its arguments are whole. */
export class Reply {
  private readonly calls = new Map<string, StreamedCall>();
  private readonly unreported: StreamedCall[] = [];

  constructor(private readonly session: Session) {}

  text(delta: string) {
    if (delta) this.session.observe({ role: 'assistant', delta });
  }

  callStarted(id: string, name: string) {
    if (this.calls.has(id)) return;
    const call = { name, text: '', whole: false };
    this.calls.set(id, call);
    this.unreported.push(call);
  }

  callGrew(id: string, delta: string) {
    const call = this.calls.get(id);
    if (!call || call.whole) return;
    call.text += delta;
    if (call.text.length > MAX_EAGER_CHARS || !delta.trimEnd().endsWith('}')) return;
    call.args = parseArguments(call.text);
    call.whole = call.args !== undefined;
    this.report();
  }

  /** The call as the framework will see it. One that never streamed is not reported: its real call is next. */
  callEnded(id: string, name: string, args: unknown) {
    const call = this.calls.get(id);
    if (call) Object.assign(call, { name, args, whole: true });
    else this.calls.set(id, { name, args, text: '', whole: true });
    this.report();
  }

  call(id: string): { name: string; args?: unknown } | undefined {
    return this.calls.get(id);
  }

  get callIds(): string[] {
    return [...this.calls.keys()];
  }

  /** In the reply's order, even where calls stream interleaved: a read must not overtake a write. */
  private report() {
    for (let call = this.unreported[0]; call?.whole; call = this.unreported[0]) {
      this.unreported.shift();
      this.session.observe({ role: 'assistant', call: { name: call.name, args: call.args } });
    }
  }
}
