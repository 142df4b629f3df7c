export const MB = 1024 * 1024;

export const LIMITS = {
  /** One file, after inflating. */
  fileBytes: 512 * MB,
  /** One run, request or span. A larger object is read as a wrapper around lists of them. */
  recordChars: 16 * MB,
  nesting: 128,
  /** One OTLP/HTTP request, after inflating. */
  otlpBytes: 16 * MB,
  /** Its JSON values or protobuf messages, since two bytes can ask for a hundred of memory. */
  otlpValues: 1_000_000,
  /** A project's stored logs. Past it, the oldest go. */
  storedBytes: 512 * MB,
  tools: 2000,
  toolListBytes: 16 * MB,
  uploadsAtOnce: 2,
  otlpAtOnce: 8,
  /** A file with this many bad records, and no good one so far, is no log. */
  problemsBeforeAnyRecord: 1000,
} as const;
