import {
  Client,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool as SdkTool,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { assertExact, MAX_RESULT_BYTES, type Connector } from '../connector';
import type { McpDefinition } from '../definition';
import type { Secrets } from '../secrets';
import { Clients } from './clients';
import { Endpoint } from './endpoint';
import type { Fields } from './message';
import { launchOf, type Launch } from './process';
import { mcpToolOf, shadowMeta, type Caller } from './tool';

export const SELF = { name: 'forerun', version: '0.1.0' };
const CONNECT_TIMEOUT_MS = 30_000;
const PROBE_TIMEOUT_MS = 5000;
const MAX_HTTP_CLIENTS = 10_000;
/** The connection that lists the tools, and that all use where the connector is shared. */
const COMMON = '';

export interface McpConnector extends Connector {
  /** How the gateway reaches the same server for a client of its own. */
  server: Endpoint | Launch;
  /** Whether the server speaks revision 2026-07-28. Known once its tools have been listed. */
  isStateless?: boolean;
}

export interface McpHost {
  secrets: Secrets;
  folder: string;
  onToolsChanged(): void;
}

export function openMcp(definition: McpDefinition, host: McpHost): McpConnector {
  const { name, shared, callTimeoutMs } = definition;
  const overHttp = definition.kind === 'mcp';
  const server = overHttp ? new Endpoint(definition, host.secrets) : launchOf(definition, host.folder);
  const address = JSON.stringify(
    overHttp ? [definition.url, definition.auth, definition.headers] : [definition.command, definition.env],
  );

  async function connect(owner: string) {
    // It offers no capabilities and fulfils no request for input, so no call made here can prompt anyone.
    const client = new Client(SELF, {
      versionNegotiation: { mode: 'auto', probe: { timeoutMs: PROBE_TIMEOUT_MS } },
      inputRequired: { autoFulfill: false },
      logger: {},
      listChanged:
        owner === COMMON
          ? { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => host.onToolsChanged() } }
          : undefined,
    });
    const transport =
      server instanceof Endpoint
        ? new StreamableHTTPClientTransport(server.url, { fetch: server.fetch })
        : new StdioClientTransport({ ...server, maxBufferSize: MAX_RESULT_BYTES });
    await client.connect(transport, { timeout: CONNECT_TIMEOUT_MS });
    return client;
  }
  const clients = new Clients(connect, overHttp ? MAX_HTTP_CLIENTS : definition.maxProcesses + 1);

  /** A server that has forgotten a session has not run the request, which is therefore safe to send again. */
  async function withClient<Result>(owner: string, mayEvict: boolean, work: (client: Client) => Promise<Result>) {
    try {
      return await clients.use(owner, mayEvict, work);
    } catch (error) {
      if (!(error instanceof SdkHttpError) || ![400, 404].includes(error.status)) throw error;
      void clients.drop(owner);
      return clients.use(owner, mayEvict, work);
    }
  }

  const call: Caller = async (tool, args, context) => {
    assertExact(args);
    const { signal, headers, speculative, principal } = context;
    const params = { name: tool.name, arguments: args as Fields, ...(speculative && { _meta: shadowMeta(context) }) };
    // With no output schema the client passes the result on unjudged.
    const toolDefinition = { name: tool.name, inputSchema: tool.inputSchema } as SdkTool;
    const options = { signal, headers, timeout: callTimeoutMs, toolDefinition };
    try {
      const owner = shared ? COMMON : `principal:${principal}`;
      return {
        message: { result: await withClient(owner, !speculative, (client) => client.callTool(params, options)) },
      };
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      return { message: { error: { code: error.code, message: error.message, data: error.data } } };
    }
  };

  const connector: McpConnector = {
    server,
    listTools: () =>
      withClient(COMMON, true, async (client) => {
        connector.isStateless = client.getProtocolEra() === 'modern';
        const { tools } = await client.listTools(undefined, { cacheMode: 'refresh', timeout: CONNECT_TIMEOUT_MS });
        return tools.map((tool) => mcpToolOf(tool, { upstream: name, address, call, hide: host.secrets.hideIn }));
      }),
    async close(now) {
      await clients.close(now);
      if (server instanceof Endpoint) await server.close(now);
    },
  };
  return connector;
}
