// `upstream.mjs stdio|http [URL]`: an MCP server on the official SDK. Over HTTP it also answers GET /rows/SIZE/KEY.
// Its one tool returns records of the size asked for. Given URL, it serves the tools found there instead.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import {
  createMcpHandler,
  isLegacyRequest,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const [mode, source] = process.argv.slice(2);
const inputSchema = {
  type: 'object',
  properties: { size: { type: 'integer' }, key: { type: 'string' } },
  required: ['size', 'key'],
};
const tools = source ? await (await fetch(`${source}/tools`)).json() : [{ name: 'rows', inputSchema }];
const bodies = new Map();

function rows(size, key) {
  const row = (_, index) => ({
    id: `PART-${(index * 7919) % 100_003}`,
    plant: `PLT-${index % 40}`,
    stock: index % 977,
    note: 'Awaiting inspection at the goods-in dock',
  });
  const rows = bodies.getOrInsertComputed(size, () =>
    JSON.stringify(Array.from({ length: Math.ceil(size / 100) }, row)),
  );
  return `{"key":"${key}","rows":${rows}}`;
}

async function answer({ name, arguments: args, _meta: meta }) {
  if (!source) return rows(args.size, args.key);
  const headers = meta?.['forerun/speculative'] ? { 'X-Agent-Speculative': 'true' } : {};
  return (await fetch(`${source}/call/${name}?${new globalThis.URLSearchParams(args)}`, { headers })).text();
}

function serverFor() {
  const server = new Server({ name: 'bench', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools }));
  server.setRequestHandler('tools/call', async ({ params }) => ({
    content: [{ type: 'text', text: await answer(params) }],
  }));
  return server;
}

const stateless = createMcpHandler(serverFor);
const sessions = new Map();

async function serveMcp(request) {
  const known = sessions.get(request.headers.get('mcp-session-id'));
  if (known) return known.handleRequest(request);
  if (!(await isLegacyRequest(request))) return stateless.fetch(request);
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => sessions.set(id, transport),
  });
  await serverFor().connect(transport);
  return transport.handleRequest(request);
}

if (mode === 'stdio') serveStdio(serverFor);
else {
  const mcp = getRequestListener(serveMcp);
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    const [, first, size, key] = request.url.split('/');
    if (first === 'rows') response.end(rows(Number(size), key));
    else void mcp(request, response);
  });
  server.listen(0, '127.0.0.1', 4096, () => console.log(`ready at http://127.0.0.1:${server.address().port} `));
}
