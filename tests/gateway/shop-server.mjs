// An MCP server of both revisions, which logs its calls and can be told to misbehave. Run directly, it serves stdio.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { inputRequired, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const text = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });
const takes = (name, more) => ({
  type: 'object',
  properties: { [name]: { type: 'string', ...more } },
  required: [name],
});
const CONFIRM = { message: 'Show it?', requestedSchema: { type: 'object', properties: { ok: { type: 'boolean' } } } };

/** Each order that is guessed is also written to `guessesFile`, where a test can wait for it without making a call. */
export function createShop(guessesFile) {
  const state = { writes: 0, mode: 'plain', isReshaped: false, log: [] };

  async function getOrder(params, context, server, era) {
    const { _meta: meta, signal, inputResponses } = context.mcpReq;
    const entry = { ...params.arguments, early: meta?.['forerun/speculative'] === true };
    const { mode, writes } = state;
    state.log.push(entry);
    if (entry.early && guessesFile) appendFileSync(guessesFile, `${entry.order_id}\n`);
    if (mode === 'hang') await sleep(60_000, null, { signal }).catch(() => (entry.cancelled = true));
    if (mode === 'fail-early' && entry.early) return { ...text('try again'), isError: true };
    if (mode === 'ask' && era === 'modern' && !inputResponses)
      return inputRequired({ inputRequests: { confirm: inputRequired.elicit(CONFIRM) } });
    if (mode === 'ask' && era === 'legacy')
      await context.mcpReq.elicitInput(CONFIRM).catch(() => (entry.refused = true));
    if (mode === 'ask-aside') await server.elicitInput(CONFIRM).catch(() => (entry.refused = true));
    if (meta?.progressToken !== undefined) {
      await context.mcpReq.notify({
        method: 'notifications/progress',
        params: { progressToken: meta.progressToken, progress: 1 },
      });
      await sleep(50);
    }
    const order = { order_id: entry.order_id, writes, early: entry.early, tenant: meta?.tenant };
    return { ...text(order), structuredContent: order, _meta: { 'shop/shelf': 7 } };
  }

  function serverFor({ era }) {
    const server = new Server({ name: 'shop', version: '1' }, { capabilities: { tools: { listChanged: true } } });
    server.setRequestHandler('tools/list', ({ params }) =>
      params?.cursor
        ? {
            tools: ['cancel_order', 'set_mode', 'reshape', 'log'].map((name) => ({
              name,
              inputSchema: { type: 'object' },
            })),
          }
        : {
            nextCursor: 'more',
            tools: [
              { name: 'get_user', inputSchema: takes('user_id'), annotations: { readOnlyHint: true } },
              {
                name: 'get_order',
                inputSchema: takes('order_id', { 'x-mcp-header': 'Order', ...(state.isReshaped && { minLength: 1 }) }),
                annotations: { readOnlyHint: true },
              },
            ],
          },
    );
    server.setRequestHandler('tools/call', async ({ params }, context) => {
      const { name, arguments: args } = params;
      if (name === 'get_user') return text({ order_id: `order-of-${args.user_id}` });
      if (name === 'get_order') return getOrder(params, context, server, era);
      if (name === 'log') return text(state.log);
      if (name === 'set_mode') return text((state.mode = args.mode));
      if (name === 'reshape') return server.sendToolListChanged((state.isReshaped = true)).then(() => text('done'));
      return text(++state.writes);
    });
    return server;
  }
  return { state, serverFor };
}

if (process.argv[1] === import.meta.filename) serveStdio(createShop(process.argv[2]).serverFor);
