import type { McpStdioDefinition } from '../../connectors/definition';
import type { McpConnector } from '../../connectors/mcp/connector';
import type { Launch } from '../../connectors/mcp/process';
import type { McpTool } from '../../connectors/mcp/tool';
import type { Running } from '../../connectors/running';
import { ServerError } from '../../errors';
import type { Runtime } from '../../runtime';
import type { Catalogue } from '../stdio/relay';
import { Bridge } from './bridge';
import { Exchange } from './exchange';
import { refuseMalformed } from './malformed';
import type { Visit } from './visit';

const IDLE_MS = 30 * 60_000;
/** A greeting rides in the session id, which is a header. */
const MAX_GREETING_CHARS = 2000;

/** The processes of one stdio connector. No two principals share one. */
export class Bridges {
  readonly #held = new Map<string, { bridge: Bridge; idle: NodeJS.Timeout }>();
  readonly #catalogue: Catalogue;

  constructor(
    private readonly runtime: Runtime,
    private readonly running: Running,
  ) {
    this.#catalogue = {
      engine: runtime.project(running.options.projectId).engine,
      prefix: running.definition.prefix,
      tool: (name) => running.tools.get(name) as McpTool | undefined,
      toolsChanged: running.toolsChanged,
      get isOutdated() {
        return running.isOutdated;
      },
    };
  }

  async serve(visit: Visit): Promise<unknown> {
    const { method, request, ticket, outgoing } = visit;
    const { instanceId } = this.runtime;
    if (method === 'POST' && refuseMalformed(visit, this.#catalogue.tool(request?.params?.name as string)?.inputSchema))
      return;
    if (visit.isStateless) {
      // Some older servers never answer this probe. A refusal sends the client back to the handshake.
      if ((this.running.connector as McpConnector).isStateless === false)
        return visit.refuse(400, 'This server begins with initialize.');
      const key = `principal:${visit.caller.principal}`;
      return (this.#find(key) ?? this.#start(key, true)).post(new Exchange(visit));
    }
    if (visit.isGreeting) {
      const greeting = JSON.stringify(request?.params ?? {}).length <= MAX_GREETING_CHARS ? request?.params : undefined;
      const session = visit.newSession({ instance: instanceId, greeting });
      return this.#start(session.ticket.id, false).post(new Exchange(visit, session.headers));
    }
    if (!ticket) return visit.refuse(400, 'Send the Mcp-Session-Id that initialize returned.');
    let bridge = this.#find(ticket.id);
    if (method === 'DELETE') {
      void this.#stop(ticket.id);
      return outgoing.writeHead(200).end();
    }
    if (!bridge && ticket.greeting && ticket.instance !== instanceId) {
      bridge = this.#start(ticket.id, false);
      bridge.greeted = bridge.greet(ticket.greeting);
    }
    if (!bridge) return visit.refuseSession();
    await bridge.greeted;
    return method === 'GET' ? bridge.listen(outgoing) : bridge.post(new Exchange(visit));
  }

  #find(key: string) {
    const held = this.#held.get(key);
    if (!held) return undefined;
    this.#held.delete(key);
    this.#held.set(key, held);
    held.idle.refresh();
    return held.bridge;
  }

  #start(key: string, isStateless: boolean) {
    const { maxProcesses, name } = this.running.definition as McpStdioDefinition;
    if (this.#held.size >= maxProcesses) {
      const unused = this.#held.entries().find(([, { bridge }]) => !bridge.isInUse);
      if (!unused)
        throw new ServerError(
          'SERVICE_UNAVAILABLE',
          `All ${maxProcesses} processes of "${name}" are in use. Raise maxProcesses, or set shared.`,
        );
      void this.#stop(unused[0]);
    }
    const bridge = new Bridge((this.running.connector as McpConnector).server as Launch, this.#catalogue, isStateless);
    const stop = () => this.#held.get(key)?.bridge === bridge && void this.#stop(key);
    const idle: NodeJS.Timeout = setTimeout(() => (bridge.isInUse ? idle.refresh() : stop()), IDLE_MS).unref();
    this.#held.set(key, { bridge, idle });
    void bridge.child.exited.then(stop);
    return bridge;
  }

  async #stop(key: string, signal?: NodeJS.Signals) {
    const held = this.#held.get(key);
    this.#held.delete(key);
    clearTimeout(held?.idle);
    await held?.bridge.child.stop(signal);
  }

  async close() {
    await Promise.all([...this.#held.keys()].map((key) => this.#stop(key, 'SIGTERM')));
  }
}
