import type { Reject } from '../problems';
import { readConversation } from './conversations';
import { readLangfuse } from './langfuse';
import { readOtelSpan, readOtlp } from './otel';
import type { Format, Sink } from './types';
import { type Fields, itemsOf } from './values';

/** Reads one record of any format into `sink`. Undefined if it has no known shape. */
export function readRecord(record: Fields, sink: Sink, reject: Reject): Format | undefined {
  return (
    (record.messages ? readConversation(record, sink) : undefined) ??
    readOtlp(record, sink, reject) ??
    readOtelSpan(record, sink) ??
    readLangfuse(record, sink) ??
    readConversation(record, sink) ??
    // A page of an API's answer.
    (Array.isArray(record.data) ? itemsOf(record.data).map((item) => readRecord(item, sink, reject)) : []).find(Boolean)
  );
}
