import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { accessRoutes } from '../access/routes';
import { refusalOf, STATUS_OF } from '../errors';
import { gatewayRoutes } from '../gateway/routes';
import { importRoutes } from '../imports/routes';
import { linkRoutes } from '../link/routes';
import { log } from '../log';
import type { Runtime } from '../runtime';
import { telemetryRoutes } from '../telemetry/routes';
import type { AppEnv } from './env';
import type { Services } from './services';
import { serveTrpc } from './trpc';

/** Everything but the screens. */
export function createApp(runtime: Runtime, services: Services) {
  const app = new Hono<AppEnv>();
  app.use((c, next) => {
    c.set('runtime', runtime);
    c.set('services', services);
    return next();
  });

  // A degraded instance still serves real calls, so a load balancer should keep it. A monitor asks for `?strict`.
  app.get('/api/health', (c) => {
    const report = runtime.health.report();
    return c.json(report, report.status !== 'ok' && c.req.query('strict') !== undefined ? 503 : 200);
  });

  app.all('/api/trpc/*', serveTrpc);
  app.route('/', accessRoutes(runtime));
  app.route('/', gatewayRoutes(runtime));
  app.route('/', importRoutes(runtime));
  app.route('/', linkRoutes(runtime));
  app.route('/', telemetryRoutes(runtime));

  app.onError((error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    const refusal = refusalOf(error);
    if (refusal) return c.json({ error: { code: refusal.code, message: refusal.message } }, STATUS_OF[refusal.code]);
    log.error(error, `${c.req.method} ${c.req.path}`);
    return c.json(
      { error: { code: 'INTERNAL_SERVER_ERROR', message: "The request failed. The server's log says why." } },
      500,
    );
  });
  app.notFound((c) => c.json({ error: { code: 'NOT_FOUND', message: `Nothing answers ${c.req.method} here.` } }, 404));
  return app;
}
