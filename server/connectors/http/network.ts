import { Agent } from 'undici';
import { guardedLookup, isLinkLocal, refusal } from '../address';
import { MAX_RESULT_BYTES, UpstreamError } from '../connector';
import type { Secrets } from '../secrets';
import type { Auth } from './definition';

/** Calls keep their own deadlines, and an MCP event stream may stay quiet for hours. */
export const createDispatcher = ({ streams = false } = {}) =>
  new Agent({
    connect: { lookup: guardedLookup },
    // HTTP/2 shares one connection, where a server's limit on streams could hold a real call behind guesses.
    allowH2: false,
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: streams ? -1 : MAX_RESULT_BYTES,
  });

/** A socket given an IP address makes no look-up, so the guard there would not see it. */
export function assertReachable(url: URL) {
  if (isLinkLocal(url.hostname)) throw refusal(url.hostname);
}

export const lowerCased = (headers: Record<string, string>) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

export function credentialsFor(address: string, auth: Auth | undefined, secrets: Secrets): Record<string, string> {
  if (!auth) return {};
  const header = auth.header.toLowerCase();
  const scheme = auth.scheme ?? (header === 'authorization' ? 'Bearer' : '');
  return { [header]: `${scheme} ${secrets.valueFor(auth.secret, address)}`.trim() };
}

/** `Retry-After` is a number of seconds or a date. */
export function retryAfterMsOf(header: unknown, now = Date.now()): number | undefined {
  if (typeof header !== 'string') return undefined;
  const waitMs = /^\d+(\.\d+)?$/.test(header.trim()) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

/** Runs `work` under the caller's signal and a deadline. */
export async function within<Result>(
  timeoutMs: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort(signal.reason);
  const late = () =>
    controller.abort(new UpstreamError(`The upstream gave no answer within ${timeoutMs} ms.`, { status: 504 }));
  const timer = setTimeout(late, timeoutMs);
  signal.addEventListener('abort', abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}
