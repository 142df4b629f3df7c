import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '@forerun/engine/events';
import { getRequestListener } from '@hono/node-server';
import { ServerError } from '../errors';
import { log } from '../log';
import { openRuntime } from '../runtime';
import { readSettings, type Settings } from '../settings';
import { createApp } from './app';
import { drainable } from './drain';
import { foreignRequest, isLoopback } from './guard';
import { createScreens } from './screens';
import { startServices } from './services';

const OUR_PATHS = /^\/(api|mcp|v1|metrics|\.well-known)(\/|\?|$)/;

async function listen(server: Server, { host, port }: Settings) {
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new ServerError('CONFLICT', `Cannot listen (${messageOf(error)}). Choose another address with PORT or HOST.`);
  });
  const bound = server.address() as AddressInfo;
  const name = ['0.0.0.0', '::'].includes(bound.address) ? '127.0.0.1' : bound.address;
  return `http://${name.includes(':') ? `[${name}]` : name}:${bound.port}`;
}

export async function startServer({ settings = readSettings(), pages = true } = {}) {
  if (!isLoopback(settings.host) && !settings.publicUrl) {
    const help = 'Set FORERUN_PUBLIC_URL to the address that browsers and agents will use.';
    throw new ServerError('BAD_REQUEST', `HOST ${settings.host} is not a loopback address. ${help}`);
  }
  const cleanups: (() => unknown)[] = [];
  async function close() {
    for (let cleanup; (cleanup = cleanups.pop());) await Promise.resolve(cleanup()).catch((error) => log.error(error));
  }

  try {
    const screensApp = pages ? createScreens() : undefined;
    const runtime = await openRuntime(settings);
    cleanups.push(runtime.close);
    await runtime.store.cluster.setRetention(settings.retention);
    const services = await startServices(runtime, (stop) => cleanups.push(stop));
    const options = { overrideGlobalObjects: false };
    const api = getRequestListener(createApp(runtime, services).fetch, options);
    const screens = screensApp ? getRequestListener(screensApp.fetch, options) : api;

    const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
      response.setHeader('X-Content-Type-Options', 'nosniff').setHeader('X-Frame-Options', 'DENY');
      const refusal = foreignRequest(request.headers, settings.publicUrl);
      if (refusal) return void response.writeHead(403, { 'Content-Type': 'text/plain' }).end(refusal);
      (OUR_PATHS.test(request.url ?? '') ? api : screens)(request, response).catch((error) => log.error(error));
    });
    const url = await listen(server, settings);
    cleanups.push(drainable(server));
    return { url, runtime, services, close };
  } catch (error) {
    await close();
    throw error;
  }
}
