import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { gatewayOf } from '..';
import { presentedKey, requireKey, type KeyEnv } from '../../access';
import { causeOf } from '../../connectors/connector';
import type { McpConnector } from '../../connectors/mcp/connector';
import { Endpoint } from '../../connectors/mcp/endpoint';
import { INTERNAL_ERROR } from '../../connectors/mcp/message';
import type { Running } from '../../connectors/running';
import { refusalOf, ServerError } from '../../errors';
import { readBody, type GatewayContext } from '../caller';
import { openStream } from '../respond';

import { HttpRelay } from './http-relay';
import { serveTools } from './tool-server';
import { Visit } from './visit';

const KEY_CHECK_MS = 5000;

/** One MCP server alone is passed through whole. Of anything else, only the tools are served. */
function relayedOf(running: Running[]): Running | undefined {
  const [only] = running;
  return running.length === 1 && only && 'shared' in only.definition && !only.definition.shared ? only : undefined;
}

async function relay(visit: Visit, running: Running) {
  const { server } = (running.connector as McpConnector | undefined) ?? {};
  if (!server) throw new Error(running.error);
  if (server instanceof Endpoint) await new HttpRelay(visit, running, server).serve();
  else await visit.gateway.bridgesOf(running).serve(visit);
  return RESPONSE_ALREADY_SENT;
}

function answerFault(visit: Visit, error: unknown) {
  const { outgoing, c } = visit;
  if (outgoing.headersSent || outgoing.destroyed) return RESPONSE_ALREADY_SENT;
  if (refusalOf(error)) throw error;
  if ((error as Error).name !== 'AbortError') {
    return visit.refuse(
      502,
      `The MCP server cannot be used: ${c.var.services.connectors.secrets.hide(causeOf(error))}`,
      INTERNAL_ERROR,
    );
  }
  // A cancelled request gets no reply.
  openStream(outgoing);
  outgoing.end();
  return RESPONSE_ALREADY_SENT;
}

/** A stream may stay open for days, and must not outlive its key. */
function endWithKey(c: GatewayContext) {
  const { outgoing } = c.env;
  const timer = setInterval(
    () => void presentedKey(c, 'gateway').catch(() => outgoing.destroy()),
    KEY_CHECK_MS,
  ).unref();
  outgoing.once('close', () => clearInterval(timer));
}

async function serve(c: GatewayContext) {
  const name = c.req.param('connector');
  const running = c.var.services.connectors
    .of(c.var.key.projectId)
    .filter(({ definition }) => (name ?? definition.name) === definition.name);
  if (name !== undefined && !running.length)
    throw new ServerError('NOT_FOUND', `This key's project has no connector "${name}".`);
  const relayed = relayedOf(running);
  const endpoint = relayed
    ? JSON.stringify([relayed.definition.name, 'url' in relayed.definition && relayed.definition.url])
    : '';
  const visit = new Visit(c, gatewayOf(c.var), await readBody(c), endpoint);
  if (visit.namesSession && !visit.ticket) return visit.refuseSession();
  if (visit.method === 'GET' || visit.request?.method === 'subscriptions/listen') endWithKey(c);
  if (visit.method === 'DELETE' && visit.ticket) visit.gateway.conversations.end(visit.caller, visit.ticket.id);
  return (relayed ? relay(visit, relayed) : serveTools(visit, running)).catch((error: unknown) =>
    answerFault(visit, error),
  );
}

export const mcpRoutes = () =>
  new Hono<KeyEnv>().on(['GET', 'POST', 'DELETE'], '/mcp/:connector?', requireKey('gateway'), serve);
