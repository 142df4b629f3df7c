import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';

/** How long requests under way may take to finish once the server is closing. */
const DRAIN_MS = 3500;

/** Returns a function that closes `server`, once the requests under way are answered. */
export function drainable(server: Server) {
  // A subscription never finishes, and its client knows how to resume.
  const subscriptions = new Set<ServerResponse>();
  server.on('request', ({ method, headers }, response) => {
    if (method !== 'GET' || !headers.accept?.includes('text/event-stream')) return;
    subscriptions.add(response.once('close', () => subscriptions.delete(response)));
  });

  return async () => {
    const cutOff = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
    const sweep = setInterval(() => {
      for (const response of subscriptions) response.destroy();
      server.closeIdleConnections();
    }, 20);
    await once(server.close(), 'close');
    clearTimeout(cutOff);
    clearInterval(sweep);
  };
}
