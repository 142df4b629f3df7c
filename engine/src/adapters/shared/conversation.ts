import type { Session, ToolContext } from '../../index';
import type { Host } from './host';
import type { ConversationOptions, HostTool, Utterance } from './options';
import { Reply } from './reply';
import { markSpeculative } from './shadow';

interface Turn {
  tools: Map<string, HostTool>;
  inert: string[];
  /** The reply's calls that came through the session. */
  routed: Set<string>;
  reply: Reply;
  userMessages: number;
}

export interface RealCall {
  id: string;
  name: string;
  /** As the model wrote them, before any schema's defaults. */
  args: unknown;
  signal?: AbortSignal;
  reuse?: boolean;
}

/** A session, and the tools and the reply of its latest turn. */
export class Conversation {
  readonly session: Session;
  private turn?: Turn;
  private withdrawn = false;
  private readonly called = new Set<string>();

  constructor(
    private readonly host: Host,
    private readonly options: ConversationOptions,
  ) {
    this.session = host.engine.session({
      ...options,
      context: this,
      mayRunEarly: (name) =>
        !this.withdrawn && Boolean(this.turn?.tools.get(name)?.runEarly) && options.mayRunEarly?.(name) !== false,
    });
  }

  /** Comes before each model call. `history` is all that the user and the agent have said. `inert` calls touch no data. */
  beginTurn(tools: HostTool[], history: Utterance[], inert: string[] = []): Reply {
    const previous = this.turn;
    const fromUser = history.filter(({ role }) => role === 'user');
    this.host.declare(tools);
    this.turn = {
      tools: new Map(tools.map((tool) => [tool.name, tool])),
      inert,
      routed: new Set(),
      reply: new Reply(this.session),
      userMessages: fromUser.length,
    };
    if (previous) this.announceUnseenCalls(previous);
    const unheard = previous ? unheardOf(history, fromUser, previous) : history.filter(({ text }) => text);
    for (const { role, text } of unheard) this.session.observe({ role, content: text });
    return this.turn.reply;
  }

  /** The agent has given its answer. Nobody can come back to a session that has no id. */
  answered() {
    if (this.options.id === undefined) void this.session.end();
  }

  /** The call as the latest reply had it. */
  streamed(id: string) {
    return this.turn?.reply.call(id);
  }

  /** Real calls turn out to run with other credentials than speculations do, so none runs or is served from now on. */
  withdraw() {
    this.withdrawn = true;
  }

  call({ id, name, args, signal, reuse = true }: RealCall, run: () => unknown): Promise<unknown> {
    this.host.declare([{ name }]);
    // Some providers number their calls from zero in each reply.
    const callId = this.called.has(id) ? undefined : id;
    this.called.add(id);
    this.turn?.routed.add(id);
    reuse &&= !this.withdrawn && this.streamed(id)?.name === name;
    let started = false;
    const extra = () => ((started = true), run());
    return this.session.call(name, args, { callId, signal, extra, reuse }).catch((error: { code?: unknown }) => {
      if (started || error?.code !== 'unknown-tool') throw error;
      // `engine.setTools` has replaced the adapter's tools. The next turn declares them again.
      this.host.forget();
      this.host.declare([{ name }]);
      return this.session.call(name, args, { callId, signal, extra });
    });
  }

  runEarly(name: string, args: unknown, { signal, headers, speculative }: ToolContext): unknown {
    const run = this.turn?.tools.get(name)?.runEarly;
    if (!run) throw new Error(`${name} may not run early in this turn.`);
    if (speculative) markSpeculative(signal, headers);
    return run(args, signal);
  }

  /** A call answered by the browser, the provider or a middleware may have been a write. */
  private announceUnseenCalls({ reply, inert, routed }: Turn) {
    for (const id of reply.callIds) {
      const source = reply.call(id)?.name ?? id;
      if (routed.has(id) || inert.includes(source) || this.host.settingsOf(source).readOnly) continue;
      void this.host.engine.announceWrite({ source, dataset: this.options.dataset });
    }
  }
}

/** A history that does not go on from the last reply was edited, or is another's: it counts as the user speaking. */
function unheardOf(history: Utterance[], fromUser: Utterance[], previous: Turn): Utterance[] {
  const lastReply = history.findLastIndex(({ role }) => role === 'assistant');
  const goesOn = history.some(({ callIds }) => callIds.some((id) => previous.reply.call(id)));
  const count = Math.max(history.length - 1 - lastReply, fromUser.length - previous.userMessages, goesOn ? 0 : 1);
  if (!count) return [];
  return fromUser.length ? fromUser.slice(-count) : [{ role: 'user', text: '', callIds: [] }];
}
