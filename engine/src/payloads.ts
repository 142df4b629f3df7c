import type { EngineEvent } from './events';
import type { Policy } from './policy';
import { createRedactor, type Redactor } from './redact';

/** The fields that hold what a user, a model or a tool wrote. */
const PAYLOADS = ['args', 'result', 'text', 'explanation', 'error'] as const;

function mapPayloads<Event extends EngineEvent>(
  event: Event,
  change: (payload: unknown, field: string) => unknown,
): Event {
  const mapped = <Holder extends object>(holder: Holder, fields: readonly string[]): Holder => {
    const copy = { ...holder } as Record<string, unknown>;
    for (const field of fields) if (copy[field] !== undefined) copy[field] = change(copy[field], field);
    return copy as Holder;
  };
  // A failure's detail is the tool's own error message.
  if (event.type === 'speculation.discarded') return event.reason === 'failed' ? mapped(event, ['detail']) : event;
  if (event.type !== 'call.ended' || !event.miss?.nearest) return mapped(event, PAYLOADS);
  return { ...mapped(event, PAYLOADS), miss: { ...event.miss, nearest: mapped(event.miss.nearest, PAYLOADS) } };
}

export const withoutPayloads = <Event extends EngineEvent>(event: Event): Event =>
  mapPayloads(event, (_, field) => (field === 'error' ? 'The call failed' : undefined));

const redactors = new WeakMap<Policy['redaction'], Redactor>();

export function redactorOf({ redaction }: Policy): Redactor {
  return redactors.getOrInsertComputed(redaction, createRedactor);
}

/** Applies a policy's rules to an event that was made under another's. */
export const redactEvent = <Event extends EngineEvent>(event: Event, policy: Policy): Event =>
  policy.capturePayloads ? mapPayloads(event, (payload) => redactorOf(policy)(payload)) : withoutPayloads(event);
