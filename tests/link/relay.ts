import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Stands between a link and the console, to take the console away or to lose its acknowledgements. */
export async function startRelay(target: string) {
  const relay = { down: false, acksToLose: 0 };
  const server = createServer(async (request, response) => {
    if (relay.down) return void response.destroy();
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    try {
      const headers = { authorization: request.headers.authorization ?? '' };
      const answer = await fetch(target + request.url, {
        method: 'POST',
        headers,
        body: await text(request),
        signal: gone.signal,
      });
      if (request.url?.endsWith('/events') && relay.acksToLose > 0) {
        relay.acksToLose--;
        return void response.destroy();
      }
      response.writeHead(answer.status).end(await answer.text());
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => ((relay.down = true), server.closeAllConnections());
  const { port } = server.address() as { port: number };
  return Object.assign(relay, { url: `http://127.0.0.1:${port}`, cut, close: () => (cut(), void server.close()) });
}
