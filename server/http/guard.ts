import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';

export const isLoopback = (host: string) =>
  ['localhost', '::1', '[::1]'].includes(host) || (isIPv4(host) && host.startsWith('127.'));

/** Why a request must be turned away, if it must. This stops DNS rebinding, and requests from other sites' pages. */
export function foreignRequest({ host = '', origin }: IncomingHttpHeaders, publicUrl?: string): string | undefined {
  const asked = /^[\w.:[\]-]+$/.test(host) ? URL.parse(`http://${host}`) : null;
  const isOurs = asked && (isLoopback(asked.hostname) || (publicUrl && asked.hostname === new URL(publicUrl).hostname));
  if (!isOurs) return 'This server does not answer to that Host. To use another name, set FORERUN_PUBLIC_URL.';
  const isSameOrigin = origin === publicUrl || (isLoopback(asked.hostname) && origin === asked.origin);
  if (origin !== undefined && !isSameOrigin) return 'This server does not answer requests from that Origin.';
  return undefined;
}
