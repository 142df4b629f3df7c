import protobuf from 'protobufjs';
import type { Fields } from '../formats/values';

/** The fields of OTLP's trace request that the readers use, by their numbers in opentelemetry-proto. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resource_spans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scope_spans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { repeated Span spans = 2; }
  message Span {
    bytes trace_id = 1;
    bytes span_id = 2;
    bytes parent_span_id = 4;
    string name = 5;
    fixed64 start_time_unix_nano = 7;
    fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9;
  }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string string_value = 1;
      bool bool_value = 2;
      int64 int_value = 3;
      double double_value = 4;
      ArrayValue array_value = 5;
      KeyValueList kvlist_value = 6;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message Status { string message = 2; }
  message Response { PartialSuccess partial_success = 1; }
  message PartialSuccess { int64 rejected_spans = 1; string error_message = 2; }
`);

/** How many messages a request holds, found without building any. */
export function countMessages(bytes: Uint8Array, type = root.lookupType('Request')): number {
  let count = 1;
  for (const reader = protobuf.Reader.create(bytes); reader.pos < reader.len;) {
    const tag = reader.uint32();
    const inner = type.fieldsById[tag >>> 3]?.resolve().resolvedType;
    if (inner instanceof protobuf.Type) count += countMessages(reader.bytes(), inner);
    else reader.skipType(tag & 7);
  }
  return count;
}

/** A request in the shape of OTLP JSON, but with its ids in base64. */
export function decodeRequest(bytes: Uint8Array): Fields {
  const type = root.lookupType('Request');
  return type.toObject(type.decode(bytes), { longs: String, bytes: String, arrays: true });
}

export const encodeAnswer = (type: 'Status' | 'Response', fields: object) =>
  new Uint8Array(root.lookupType(type).encode(fields).finish());
