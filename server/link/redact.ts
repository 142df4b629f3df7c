import { createRedactor, withoutPayloads, type EngineEvent, type Policy } from '@forerun/engine';

const PAYLOADS = ['args', 'result', 'text', 'error', 'detail', 'explanation', 'message'];

/** Applies a project's privacy rules to an event that was captured under others. */
export function eventRedactor({ redaction, capturePayloads }: Policy) {
  const redact = createRedactor(redaction);
  const clean = <Part extends object>(part: Part) =>
    Object.fromEntries(
      Object.entries(part).map(([key, value]) => [
        key,
        PAYLOADS.includes(key) && value != null ? redact(value) : value,
      ]),
    ) as Part;

  return (captured: EngineEvent): EngineEvent => {
    const event = clean(capturePayloads ? captured : withoutPayloads(captured));
    if (event.type !== 'call.ended' || !event.miss?.nearest) return event;
    return { ...event, miss: { ...event.miss, nearest: clean(event.miss.nearest) } };
  };
}
