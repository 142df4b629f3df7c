'use client';
import { createSerializer, parseAsBoolean, parseAsInteger, parseAsString } from 'nuqs';
import { useHref } from './project';

/** The Sessions screen's filters, as they stand in its URL. Times are epoch milliseconds. */
export const sessionFilters = {
  from: parseAsInteger,
  to: parseAsInteger,
  agent: parseAsString,
  tool: parseAsString,
  /** `commits`, `discards`, `auditsDiffered`, `discard:REASON`, `skip:REASON`, `miss:CAUSE` or `lostTo:TOOL`. */
  outcome: parseAsString,
  search: parseAsString,
  importId: parseAsString,
  control: parseAsBoolean,
};

const serialize = createSerializer({ ...sessionFilters, session: parseAsString });

/** Makes links to a filtered list of sessions or, given a `session` key, to one timeline. */
export function useSessionsHref() {
  const href = useHref();
  return (filters: Parameters<typeof serialize>[1]) => serialize(href('/sessions'), filters);
}
