import type { Readable, Writable } from 'node:stream';

const MAX_LINE_BYTES = 64 * 2 ** 20;
const NEWLINE = 10;

/** Calls `onLine` with each line's bytes, newline included. `readline` would decode them, and has no limit. */
export function readLines(source: Readable, onLine: (line: Buffer) => void) {
  let parts: Buffer[] = [];
  let size = 0;
  source.on('data', (chunk: Buffer) => {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      const part = chunk.subarray(start, end || undefined);
      start += part.length;
      size += part.length;
      if (size > MAX_LINE_BYTES) return void source.destroy(new Error('An MCP message may be 64 MB at most.'));
      parts.push(part);
      if (!end) continue;
      const line = parts.length > 1 ? Buffer.concat(parts, size) : part;
      [parts, size] = [[], 0];
      onLine(line);
    }
  });
}

/** Writes lines to `sink`, and holds `source` back while `sink` is far behind. */
export function lineWriter(sink: Writable, source?: Readable) {
  sink.on('drain', () => source?.resume());
  return (line: Buffer | string, onSent?: () => void) => {
    if (!sink.writable) return onSent?.();
    sink.write(typeof line === 'string' && !line.endsWith('\n') ? `${line}\n` : line, onSent);
    if (sink.writableLength > MAX_LINE_BYTES) source?.pause();
  };
}
