import { createRedactor, type Policy } from '@forerun/engine';
import { digest } from '../collect/sameness';
import type { LoggedCall, LoggedMessage, Run, Span } from '../formats/types';
import { unquoted } from '../formats/values';

export type Privacy = Pick<Policy, 'redaction' | 'capturePayloads'>;

/** What may be stored of a log: its payloads redacted, or none of them where capture is off. */
export function createScrubber({ redaction, capturePayloads }: Privacy) {
  const redact = createRedactor(redaction);
  const text = (given: string | undefined) => (capturePayloads && given !== undefined ? redact(given) : undefined);
  /** Names must stay apart, so one that a rule covers becomes a pseudonym. */
  const name = <Name extends string | undefined>(given: Name) =>
    given === undefined || redact(given) === given ? given : `redacted-${digest(given).slice(0, 12)}`;

  function call({ id, name: tool, args }: LoggedCall): LoggedCall {
    const parsed = unquoted(args);
    const clean = capturePayloads && typeof parsed === 'object' ? JSON.stringify(redact(parsed)) : text(args);
    return { id: name(id), name: tool, args: clean };
  }
  const message = (given: LoggedMessage): LoggedMessage => ({
    ...given,
    text: text(given.text),
    calls: given.calls?.map(call),
    callId: name(given.callId),
  });

  return {
    redact,
    run: (given: Run & { id: string }) => ({
      ...given,
      id: name(given.id),
      group: name(given.group),
      principal: name(given.principal),
      agent: name(given.agent),
      messages: given.messages.map(message),
    }),
    span: (given: Span): Span => ({
      ...given,
      session: name(given.session),
      principal: name(given.principal),
      model: name(given.model),
      call: given.call && call(given.call),
      result: text(given.result),
      messages: given.messages?.map(message),
    }),
    /** Only its strings: a schema's property may well be called "password". */
    tool: (given: object) =>
      JSON.stringify({ ...given, name: undefined }, (_, value: unknown) =>
        typeof value === 'string' ? redact(value) : value,
      ),
  };
}

export type Scrubber = ReturnType<typeof createScrubber>;
