import type { Attributes } from '@opentelemetry/api';
import type { SessionEvent } from '../../index';

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

/** What an event adds to the span of its call or its speculation. */
export function attributesOf(event: SessionEvent): Attributes {
  switch (event.type) {
    case 'call.started':
      return { 'forerun.read_only': event.readOnly };
    case 'call.ended':
      return { 'forerun.hit': event.speculationId !== undefined, 'forerun.miss.cause': event.miss?.cause };
    case 'speculation.launched':
      return {
        'gen_ai.tool.name': event.kind === 'tool' ? event.tool : undefined,
        'forerun.speculation.id': event.speculationId,
        'forerun.speculation.kind': event.kind,
        'forerun.speculation.trigger': event.trigger,
        'forerun.speculation.probability': event.probability,
      };
    case 'speculation.committed':
      return { 'forerun.speculation.outcome': `committed-${event.how}`, 'forerun.saved_ms': event.savedMs };
    case 'speculation.discarded':
      return { 'forerun.speculation.outcome': 'discarded', 'forerun.discard.reason': event.reason };
    default:
      return {};
  }
}

export const payloadsOf = (event: SessionEvent): Attributes => ({
  'gen_ai.tool.call.arguments': 'args' in event ? asText(event.args) : undefined,
  'gen_ai.tool.call.result': 'result' in event ? asText(event.result) : undefined,
});
