import { MIMEType } from 'node:util';
import type { Dispatcher } from 'undici';
import { UpstreamError } from '../connector';
import { assertReachable, retryAfterMsOf } from './network';
import type { OutgoingRequest } from './request';

const MAX_REDIRECTS = 5;
const MAX_QUOTED = 2000;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Sending {
  dispatcher: Dispatcher;
  signal: AbortSignal;
  speculative: boolean;
  /** Sent with the first request only. */
  credentials: Record<string, string>;
  hide: (text: string) => string;
}

async function textOf({ statusCode, headers, body }: Dispatcher.ResponseData): Promise<string> {
  const type = String(headers['content-type'] ?? 'no type');
  const bytes = await body.arrayBuffer();
  try {
    const charset = /charset/i.test(type) ? new MIMEType(type).params.get('charset') : null;
    return new TextDecoder(charset ?? 'utf-8', { fatal: statusCode < 300 }).decode(bytes);
  } catch {
    throw new UpstreamError(`The upstream answered ${statusCode}, with a body that is not text (${type}).`, {
      status: statusCode,
    });
  }
}

function redirected(request: OutgoingRequest, status: number, location: string): OutgoingRequest {
  const url = new URL(location, request.url);
  if (!/^https?:$/.test(url.protocol)) throw new UpstreamError(`A redirect to ${url.protocol} is not followed.`);
  if (request.method === 'GET') return { ...request, url };
  if (status === 303) return { method: 'GET', url, headers: request.headers };
  // Turning a write into a GET would report success for something that was never done.
  if (status < 307 || url.origin !== request.url.origin) {
    throw new UpstreamError(
      `The ${request.method} was redirected to ${url.origin}${url.pathname}, and not sent again.`,
      { status },
    );
  }
  return { ...request, url };
}

/** The body of a successful answer, as text. Every request of an HTTP connector is made here. */
export async function send(first: OutgoingRequest, sending: Sending): Promise<string> {
  const { dispatcher, signal, speculative, credentials, hide } = sending;
  let request = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const { method, url, body } = request;
    if (speculative && method !== 'GET') throw new UpstreamError(`A speculation may only be a GET, not a ${method}.`);
    assertReachable(url);
    const headers = hops ? request.headers : { ...request.headers, ...credentials };
    const path = url.pathname + url.search;
    const response = await dispatcher.request({ origin: url.origin, path, method, headers, body, signal });
    const { statusCode: status } = response;
    const { location } = response.headers;
    if (REDIRECTS.includes(status) && typeof location === 'string') {
      await response.body.dump();
      request = redirected(request, status, location);
      continue;
    }
    const text = await textOf(response);
    if (status < 300) return text;
    const note = hops ? ' after a redirect, which credentials do not follow' : '';
    throw new UpstreamError(`${url.host} answered ${status}${note}: ${hide(text).slice(0, MAX_QUOTED)}`, {
      status,
      retryAfterMs: retryAfterMsOf(response.headers['retry-after']),
    });
  }
  throw new UpstreamError(`${first.url.host} redirected more than ${MAX_REDIRECTS} times.`);
}
