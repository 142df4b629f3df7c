import type { Session, Tool, ToolContext } from '../../index';
import { Conversation } from './conversation';
import type { AdapterOptions, ConversationOptions, HostEngine, HostTool } from './options';

/** One handler serves every session, and holds no tool: a real call brings its own, and a speculation its session's. */
function handlerOf(name: string): Tool['handler'] {
  return (args, context: ToolContext) => {
    if (typeof context.extra === 'function') return (context.extra as () => unknown)();
    if (context.context instanceof Conversation) return context.context.runEarly(name, args, context);
    throw new Error(`${name} belongs to an agent framework, and can only be called through its adapter.`);
  };
}

/** What the adapters share: it declares a framework's tools to the engine, and finds each run's conversation. */
export class Host {
  private readonly schemas = new Map<string, string>();
  private readonly conversations = new WeakMap<Session, Conversation>();

  constructor(
    readonly engine: HostEngine,
    private readonly options: AdapterOptions,
  ) {}

  /** Tools are often made anew for each request, so only a new name or schema reaches the engine. */
  declare(tools: HostTool[]) {
    for (const { name, description, schema } of tools) {
      const signature = JSON.stringify(schema ?? null);
      if (this.schemas.has(name) && (!schema || this.schemas.get(name) === signature)) continue;
      const tool = { name, description, ...this.settingsOf(name), handler: handlerOf(name) };
      try {
        this.engine.addTools([{ ...tool, inputSchema: schema }]);
      } catch {
        // The framework accepts this schema, so the agent goes on, with no guess made. Bad settings throw again.
        this.engine.addTools([{ ...tool, allowSpeculative: false }]);
      }
      this.schemas.set(name, signature);
    }
  }

  forget() {
    this.schemas.clear();
  }

  settingsOf(name: string) {
    const allowed = this.options.speculate?.includes(name) ? { readOnly: true, allowSpeculative: true } : {};
    return { ...allowed, ...this.options.tools?.[name] };
  }

  open(options: ConversationOptions = {}): Conversation {
    const opened = new Conversation(this, options);
    return this.conversations.getOrInsert(opened.session, opened);
  }

  /** Gives the same conversation until its session ends, and then a new one. */
  follow(options?: ConversationOptions): () => Conversation {
    let current: Conversation | undefined;
    return () => (current && !current.session.ended ? current : (current = this.open(options)));
  }
}
