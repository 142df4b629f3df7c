import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { UpstreamError } from './connector';

/** Link-local ranges, and the cloud metadata services that live outside them. */
const REFUSED = ['169.254.0.0/16', 'fe80::/10', 'fd00:ec2::254/128', 'fd20:ce::254/128', '100.100.100.200/32'].map(
  (range) => ipaddr.parseCIDR(range),
);

export const bareHost = (host: string) => host.replace(/^\[|\]$/g, '');

/** Whether `host` is an address that no connector may reach. A name is judged once it is resolved. */
export function isLinkLocal(host: string): boolean {
  if (!ipaddr.isValid(bareHost(host))) return false;
  let address = ipaddr.process(bareHost(host));
  // A NAT64 gateway forwards to the IPv4 address in the last four bytes.
  if (address.range() === 'rfc6052') address = ipaddr.fromByteArray(address.toByteArray().slice(-4));
  return REFUSED.some((range) => range[0].kind() === address.kind() && address.match(range));
}

export const refusal = (host: string) =>
  new UpstreamError(`${host} is a link-local or metadata address, which connectors may not reach.`);

/** Judges the very addresses that the socket will use, so that a name cannot change between check and use. */
export const guardLookup =
  (resolve: LookupFunction): LookupFunction =>
  (host, options, done) => {
    resolve(host, options, (error, found, family) => {
      if (error) return done(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      done(addresses.some(isLinkLocal) ? refusal(host) : null, found, family);
    });
  };

export const guardedLookup = guardLookup(lookup);

/** A URL of one of `protocols` that holds no password, and of which `problemOf` has nothing to say. */
export const urlSchema = (protocols: string[], problemOf: (url: URL) => string | false) =>
  z
    .string()
    .trim()
    .max(2000)
    .superRefine((text, context) => {
      const url = URL.canParse(text) ? new URL(text) : undefined;
      const message =
        !url?.hostname || !protocols.includes(url.protocol)
          ? `an address starts with ${protocols.map((protocol) => `${protocol}//`).join(' or ')} and a host`
          : url.password
            ? 'an address may not hold a password: declare a secret in the config file'
            : isLinkLocal(url.hostname)
              ? 'link-local and metadata addresses are refused'
              : problemOf(url);
      if (message) context.addIssue({ code: 'custom', message });
    });

export const addressSchema = urlSchema(
  ['http:', 'https:'],
  (url) => Boolean(url.username || url.search || url.hash) && 'an address may not hold a user, a query or a fragment',
);

/** Unlike `URL.origin`, this also knows PostgreSQL's. */
export function originOf(address: string): string {
  const url = new URL(address);
  return url.protocol.startsWith('postgres')
    ? `postgres://${url.hostname.toLowerCase()}:${url.port || 5432}`
    : url.origin;
}
