import { isRecord } from '@forerun/engine/events';
import { readSpan } from './span-attributes';
import type { Format, Sink } from './types';
import { type Fields, fieldsOf, itemsOf, nameOf, timeOf } from './values';

/** Observations say in their own fields what a span says in OpenInference's attributes. */
const KINDS = new Map<unknown, string>([
  ['TOOL', 'TOOL'],
  ['GENERATION', 'LLM'],
  ['AGENT', 'AGENT'],
]);

function readObservation(observation: Fields, trace: Fields, sink: Sink): boolean {
  const [traceId, spanId] = [nameOf(observation.traceId, observation.trace_id, trace.id), nameOf(observation.id)];
  if (!traceId || !spanId || typeof observation.type !== 'string') return false;
  const own = {
    'openinference.span.kind': KINDS.get(observation.type),
    'input.value': observation.input,
    'output.value': observation.output,
    'llm.model_name': observation.model ?? observation.provided_model_name,
    'gen_ai.tool.definitions': fieldsOf(observation.input).tools,
    'session.id': observation.sessionId ?? observation.session_id ?? trace.sessionId,
    'user.id': observation.userId ?? observation.user_id ?? trace.userId,
  };
  const frame = {
    traceId,
    spanId,
    parentId: nameOf(observation.parentObservationId, observation.parent_observation_id),
    name: nameOf(observation.name) ?? '',
    start: timeOf(observation.startTime ?? observation.start_time),
    end: timeOf(observation.endTime ?? observation.end_time),
  };
  const given = Object.entries(own).filter(([, value]) => value !== undefined && value !== null);
  readSpan(frame, { ...fieldsOf(fieldsOf(observation.metadata).attributes), ...Object.fromEntries(given) }, sink);
  return true;
}

/** Reads a Langfuse trace with its observations, or one observation. Undefined if the record is neither. */
export function readLangfuse(record: Fields, sink: Sink): Format | undefined {
  const trace = isRecord(record.trace) ? record.trace : record;
  const observations = record.observations ?? trace.observations;
  if (!Array.isArray(observations)) return readObservation(record, {}, sink) ? 'langfuse' : undefined;
  for (const observation of itemsOf(observations)) readObservation(observation, trace, sink);
  return 'langfuse';
}
