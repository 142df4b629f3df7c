import { Hono } from 'hono';
import { z } from 'zod';
import { gatewayOf } from '..';
import { requireKey, type KeyEnv } from '../../access';
import { causeOf, UpstreamError } from '../../connectors/connector';
import { ServerError } from '../../errors';
import { parseInput } from '../../http/input';
import { callerOf, departureOf, labelOf, readBody, type GatewayContext } from '../caller';
import { plainResult, toolNamed, toolsOf } from '../tools';
import { openApiDocument } from './openapi';
import { callSchema, changeSchema, observationSchema } from './schemas';
import { sendJson } from '../respond';

const inputOf = async <Schema extends z.ZodType>(c: GatewayContext, schema: Schema) =>
  parseInput(await readBody(c), schema);

const idOf = (c: GatewayContext) => labelOf(c.req.param('id'), 'A session id') ?? '';
const conversationsOf = (c: GatewayContext) => gatewayOf(c.var).conversations;
const conversationOf = (c: GatewayContext) => conversationsOf(c).of(callerOf(c), idOf(c));

async function call(c: GatewayContext) {
  const { connectors } = c.var.services;
  const { signal } = departureOf(c);
  const input = await inputOf(c, callSchema);
  const tool = toolNamed(connectors, c.var.key.projectId, input.tool);
  const conversation = conversationOf(c);
  try {
    const result = plainResult(tool, await conversation.call(tool, input.arguments, signal));
    return sendJson(c, 200, JSON.stringify({ result }));
  } catch (error) {
    if (error instanceof ServerError) throw error;
    const { status, retryAfterMs } = error instanceof UpstreamError ? error : ({} as Partial<UpstreamError>);
    if (retryAfterMs !== undefined) c.header('Retry-After', String(Math.ceil(retryAfterMs / 1000)));
    return c.json(
      { error: { code: 'TOOL_FAILED', message: connectors.secrets.hide(causeOf(error)), upstreamStatus: status } },
      502,
    );
  }
}

export function apiRoutes() {
  const app = new Hono<KeyEnv>();
  const key = requireKey('gateway');
  app.get('/v1/openapi.json', (c) => c.json(openApiDocument()));

  app.get('/v1/tools', key, (c) => {
    const tools = toolsOf(c.var.services.connectors.of(c.var.key.projectId));
    return c.json({
      tools: tools.map(({ name, description, inputSchema = { type: 'object' } }) => ({
        name,
        description,
        inputSchema,
      })),
    });
  });

  app.post('/v1/sessions', key, async (c) => {
    await inputOf(
      c,
      z.strictObject({}, 'This takes no fields. Name the user in X-Forerun-User, and the agent in X-Forerun-Agent.'),
    );
    const id = conversationsOf(c).issueId();
    conversationsOf(c).of(callerOf(c), id);
    return c.json({ id }, 201);
  });

  app.post('/v1/sessions/:id/observe', key, async (c) => {
    const observation = await inputOf(c, observationSchema);
    const { engine, session } = conversationOf(c);
    session.observe(observation);
    // Another instance may hold guesses from before these words, and only the write ledger reaches it in time.
    if (observation.role === 'user' && !conversationsOf(c).isOnlyHere(idOf(c)))
      await engine.announceWrite({ source: 'a user, through another instance' });
    return c.body(null, 204);
  });

  app.post('/v1/sessions/:id/call', key, call);

  app.delete('/v1/sessions/:id', key, (c) => {
    conversationsOf(c).end(callerOf(c), idOf(c));
    return c.body(null, 204);
  });

  app.post('/v1/changes', key, async (c) => {
    await c.var.runtime.project(c.var.key.projectId).engine.announceWrite(await inputOf(c, changeSchema));
    return c.body(null, 204);
  });
  return app;
}
