import { Hono } from 'hono';
import type { AppEnv } from '../http/env';
import type { Runtime } from '../runtime';
import { apiRoutes } from './api/routes';
import { mcpRoutes } from './mcp/routes';

export const gatewayRoutes = (_runtime: Runtime) => new Hono<AppEnv>().route('/', mcpRoutes()).route('/', apiRoutes());
