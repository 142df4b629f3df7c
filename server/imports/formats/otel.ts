import { isRecord } from '@forerun/engine/events';
import { BadLog, causeOf, type Reject } from '../problems';
import { readSpan } from './span-attributes';
import type { Format, Sink } from './types';
import { type Fields, fieldsOf, itemsOf, listOf, nameOf, timeOf } from './values';

function plainValue(value: unknown): unknown {
  if (!isRecord(value)) return value;
  if (isRecord(value.arrayValue)) return listOf(value.arrayValue.values).map(plainValue);
  if (isRecord(value.kvlistValue)) return attributesOf(listOf(value.kvlistValue.values));
  if (value.intValue !== undefined)
    return Number.isSafeInteger(Number(value.intValue)) ? Number(value.intValue) : value.intValue;
  return value.stringValue ?? value.doubleValue ?? value.boolValue;
}

/** OTLP lists typed key-value pairs. The SDKs' own dumps have a plain object. */
const attributesOf = (attributes: unknown): Fields =>
  Array.isArray(attributes)
    ? Object.fromEntries(itemsOf(attributes).map(({ key, value }) => [String(key), plainValue(value)]))
    : fieldsOf(attributes);

/** In hex. Protobuf's own JSON has ids of 8 or 16 bytes in base64. */
function idOf(...values: unknown[]) {
  const id = nameOf(...values)?.replace(/^0x(?=[\da-f]+$)/i, '');
  return id && /^([\w+/]{11}=|[\w+/]{22}==)$/.test(id) ? Buffer.from(id, 'base64').toString('hex') : id?.toLowerCase();
}

/** Reads one span, as OTLP or an SDK's exporter writes it. Undefined if the record is none. */
export function readOtelSpan(span: Fields, sink: Sink, resource: Fields = {}): Format | undefined {
  const context = fieldsOf(span.context ?? span.spanContext ?? span._spanContext);
  const traceId = idOf(span.traceId, span.trace_id, context.trace_id, context.traceId);
  const spanId = idOf(span.spanId, span.span_id, context.span_id, context.spanId, span.attributes && span.id);
  if (!traceId || !spanId) return undefined;
  const parent = fieldsOf(span.parentSpanContext);
  const start = timeOf(span.startTimeUnixNano ?? span.start_time ?? span.startTime ?? span.timestamp);
  // The JavaScript console exporter gives a duration, in microseconds.
  const lasted = start && typeof span.duration === 'number' ? start + span.duration / 1000 : undefined;
  const frame = {
    traceId,
    spanId,
    parentId: idOf(span.parentSpanId, span.parent_span_id, span.parent_id, span.parentId, parent.spanId),
    name: nameOf(span.name) ?? '',
    start,
    end: timeOf(span.endTimeUnixNano ?? span.end_time ?? span.endTime) ?? lasted,
  };
  readSpan(frame, { ...resource, ...attributesOf(span.attributes) }, sink);
  return Array.isArray(span.attributes) ? 'otlp' : 'spans';
}

/** Reads an OTLP export, or any level of one. Undefined if the record is none. A bad span is left out alone. */
export function readOtlp(record: Fields, sink: Sink, reject: Reject, inherited: Fields = {}): Format | undefined {
  const resource = record.resource ? attributesOf(fieldsOf(record.resource).attributes) : inherited;
  const groups = record.resourceSpans ?? record.batches ?? record.scopeSpans ?? record.instrumentationLibrarySpans;
  if (Array.isArray(groups)) {
    for (const group of itemsOf(groups)) readOtlp(group, sink, reject, resource);
    return 'otlp';
  }
  if (!Array.isArray(record.spans)) return undefined;
  let format: Format | undefined;
  for (const [index, span] of itemsOf(record.spans).entries()) {
    try {
      const read = readOtelSpan(span, sink, resource);
      if (!read) throw new BadLog('it has no trace id or span id');
      format = read;
    } catch (error) {
      reject(`span ${index + 1}: ${causeOf(error)}`);
    }
  }
  return format ?? 'spans';
}
