import type { FetchLike } from '@modelcontextprotocol/client';
import { fetch, type Dispatcher, type RequestInit } from 'undici';
import { UpstreamError } from '../connector';
import type { McpHttpDefinition } from '../definition';
import { assertReachable, createDispatcher, credentialsFor, lowerCased, retryAfterMsOf } from '../http/network';
import type { Secrets } from '../secrets';

export const isOverload = (status: number) => status === 429 || status === 503;

export const refusalBy = (status: number, retryAfter: unknown) =>
  new UpstreamError(`The MCP server answered ${status}.`, { status, retryAfterMs: retryAfterMsOf(retryAfter) });

/** An MCP server's address and credentials. No request to it follows a redirect. */
export class Endpoint {
  readonly url: URL;
  readonly #headers: Record<string, string>;
  readonly #dispatcher = createDispatcher({ streams: true });

  constructor({ url, auth, headers }: McpHttpDefinition, secrets: Secrets) {
    this.url = new URL(url);
    assertReachable(this.url);
    this.#headers = { ...lowerCased(headers), ...credentialsFor(url, auth, secrets) };
  }

  request(
    options: Pick<Dispatcher.RequestOptions, 'method' | 'body' | 'signal'> & { headers: Record<string, string> },
  ) {
    const headers = { ...options.headers, ...this.#headers };
    return this.#dispatcher.request({ ...options, origin: this.url.origin, path: this.url.pathname, headers });
  }

  /** For the official client. */
  fetch: FetchLike = async (_, init) => {
    const headers = { ...Object.fromEntries(new Headers(init?.headers)), ...this.#headers };
    const options = { ...(init as RequestInit), headers, redirect: 'error' as const, dispatcher: this.#dispatcher };
    const response = await fetch(this.url, options).catch((error: Error) => {
      // All that fetch itself says is "fetch failed".
      throw error.cause instanceof Error ? error.cause : error;
    });
    if (!isOverload(response.status)) return response as unknown as Response;
    await response.body?.cancel();
    throw refusalBy(response.status, response.headers.get('retry-after'));
  };

  close(now: boolean) {
    return now ? this.#dispatcher.destroy() : this.#dispatcher.close();
  }
}
