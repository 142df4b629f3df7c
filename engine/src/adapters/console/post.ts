import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

const CONNECT_TIMEOUT_MS = 2000;

export class ConsoleRefusal extends Error {
  constructor(
    readonly status: number,
    answer: string,
  ) {
    super(`The console answered ${status}: ${answer.slice(0, 300)}`);
  }
}

export type Post = (path: string, json: string, timeoutMs?: number) => Promise<string>;

/** Built on `node:http`, because a pending `fetch` keeps the process alive and cannot be told not to. */
export function createPost(url: URL, apiKey: string, closed: AbortSignal): Post {
  const { Agent, request } = url.protocol === 'https:' ? https : http;
  const agent = new Agent({ keepAlive: true });
  const base = `${url.origin}${url.pathname.replace(/\/$/, '')}/v1/link/`;
  const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' };
  closed.addEventListener('abort', () => agent.destroy());

  return async (path, json, timeoutMs = 10_000) => {
    closed.throwIfAborted();
    const outgoing = request(base + path, { method: 'POST', agent, headers });
    const giveUpAfter = (ms: number) =>
      setTimeout(() => outgoing.destroy(new Error(`The console did not answer within ${ms} ms`)), ms).unref();
    const timers = [giveUpAfter(timeoutMs)];
    outgoing.on('socket', (socket) => {
      socket.unref();
      if (!socket.connecting) return;
      // A connection being made holds the process whether its socket is referenced or not.
      const timer = giveUpAfter(CONNECT_TIMEOUT_MS);
      timers.push(timer);
      socket.once('connect', () => clearTimeout(timer));
    });
    try {
      const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
        outgoing.on('response', resolve).on('error', reject).end(json);
      });
      const answer = await text(response);
      if (response.statusCode !== 200) throw new ConsoleRefusal(response.statusCode ?? 0, answer);
      return answer;
    } finally {
      timers.forEach(clearTimeout);
    }
  };
}
