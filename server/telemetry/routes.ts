import { Hono } from 'hono';
import { requireKey } from '../access';
import type { AppEnv } from '../http/env';
import type { Runtime } from '../runtime';

/** A key shows its own project's metrics. */
export const telemetryRoutes = (_runtime: Runtime) =>
  new Hono<AppEnv>().get('/metrics', requireKey('metrics'), async (c) => {
    const { registry } = c.var.services.telemetry.metricsOf(c.var.key.projectId);
    return c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType });
  });
