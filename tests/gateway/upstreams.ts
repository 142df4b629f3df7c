// The same small upstream behind each kind of connector: `get_order` answers with its argument, or hangs.
import { onTestFinished } from 'vitest';
import { readConfig } from '../../server/connectors/config';
import { Running } from '../../server/connectors/running';
import { createDatabase, runSql } from '../support';
import { folderWith, listen, serveShop, SHOP_COMMAND } from './support';

const SHADOW = { 'X-Agent-Speculative': 'true', 'X-Speculative-Trace-ID': 'trace', 'Sec-Purpose': 'prefetch' };

/** A connector as the config file would start it. */
export async function run(connector: object, { files = {}, secrets = {} } = {}) {
  const folder = folderWith({
    ...files,
    'config.json': JSON.stringify({ secrets, connectors: [{ name: 'shop', ...connector }] }),
  });
  const config = await readConfig(`${folder}/config.json`);
  const running = new Running({ ...config, ...config.connectors[0], publish: async () => {} });
  onTestFinished(() => running.close(true));
  await running.refresh();
  const call = async (
    name: string,
    args: unknown = {},
    { speculative = false, signal = new AbortController().signal, principal = 'ann' } = {},
  ) => {
    const tool = running.tools.get(name)!;
    const result = await tool.handler(args, {
      signal,
      speculative,
      principal,
      headers: speculative ? SHADOW : {},
      sessionId: 's',
      context: undefined,
    });
    const content = tool.contentOf!(result);
    return typeof content === 'string' && /^[[{]/.test(content) ? JSON.parse(content) : content;
  };
  return { running, call };
}

async function httpShop() {
  const log: { early: boolean; cancelled?: boolean }[] = [];
  let hangs = false;
  const url = await listen((request, response) => {
    const entry = { early: request.headers['x-agent-speculative'] === 'true' };
    log.push(entry);
    if (hangs) response.on('close', () => Object.assign(entry, { cancelled: true }));
    else response.end(JSON.stringify({ order_id: decodeURIComponent(request.url!.split('/')[2]), early: entry.early }));
  });
  return {
    url,
    hang: async () => void (hangs = true),
    hanging: async () => log.filter(({ cancelled }) => !cancelled).length,
  };
}

const OPENAPI = `
openapi: 3.0.3
paths:
  /orders/{order_id}:
    get:
      operationId: get_order
      parameters: [{ name: order_id, in: path, schema: { type: string } }]
`;

async function mcpShop(connector: object) {
  const { running, call } = await run(connector);
  const hanging = async () => (await call('log')).filter(({ cancelled }) => !cancelled).length;
  return { running, call, hang: () => call('set_mode', { mode: 'hang' }), hanging };
}

export async function postgres() {
  const database = await createDatabase('postgresql');
  onTestFinished(database.remove);
  return { url: database.databaseUrl!, sql: (text: string) => runSql(database.databaseUrl!, text) };
}

export const UPSTREAMS = {
  async HTTP() {
    const { url, ...shop } = await httpShop();
    return {
      ...shop,
      ...(await run({ kind: 'http', url, tools: [{ name: 'get_order', path: '/orders/{order_id}' }] })),
    };
  },
  async OpenAPI() {
    const { url, ...shop } = await httpShop();
    return {
      ...shop,
      ...(await run({ kind: 'openapi', url, document: 'api.yaml' }, { files: { 'api.yaml': OPENAPI } })),
    };
  },
  async SQL() {
    const { url, sql } = await postgres();
    await sql('CREATE TABLE pause AS SELECT 0 AS seconds');
    const statement = `SELECT $1::text AS order_id, current_setting('application_name') LIKE '%speculative' AS early FROM pause, pg_sleep(seconds)`;
    const { running, call } = await run({
      kind: 'sql',
      url,
      tools: [{ name: 'get_order', statement, parameters: [{ name: 'order_id' }] }],
    });
    return {
      running,
      call: async (...args: Parameters<typeof call>) => (await call(...args))[0],
      hang: () => sql('UPDATE pause SET seconds = 60'),
      hanging: async () =>
        (await sql(`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`))
          .length,
    };
  },
  'MCP over HTTP': async () => mcpShop({ kind: 'mcp', url: (await serveShop()).url }),
  'MCP over stdio': () => mcpShop({ kind: 'mcp-stdio', command: SHOP_COMMAND }),
};
