import { hash } from 'node:crypto';
import type { LoggedMessage, Run } from '../formats/types';
import { unquoted } from '../formats/values';

export const digest = (text: string) => hash('sha256', text, 'hex').slice(0, 24);

/** A call id this long was drawn by a provider, and so names one call. Others may be mere counters. */
const UNIQUE_ID_CHARS = 16;

/** Hosts tidy a message before they send it again: they trim text, shorten results and format arguments anew. */
function gistOf({ role, text, calls, callId }: LoggedMessage) {
  if (calls) return calls.map(({ id, name, args }) => [id, name, unquoted(args)]);
  return [role, callId ?? text?.trim()];
}

/** One digest for each beginning of the run. */
export function chainOf({ id, principal, messages }: Run): string[] {
  let link = JSON.stringify([id, principal]);
  return messages.map((message) => (link = digest(link + JSON.stringify(gistOf(message)))));
}

/** Names a reply by its first call, where that has an id of its own. */
export function landmarkOf({ id, principal }: Run, { calls }: LoggedMessage) {
  return (calls?.[0]?.id.length ?? 0) >= UNIQUE_ID_CHARS ? digest(JSON.stringify([id, principal, calls![0]!.id])) : '';
}

/** The same messages as two requests gave them: the words of the first, and any time that either has. */
export const reconciled = (first: LoggedMessage[], second: LoggedMessage[]) =>
  (first.length > second.length ? first : second).map((message, index) => ({
    ...(first[index] ?? message),
    at: first[index]?.at ?? second[index]?.at,
  }));
