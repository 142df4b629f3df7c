import { createWriteStream, readFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { libraryRun, libraryTools } from '../../tests/imports/library';

const BLURB = 'A long account of the book, its author and its reception. '.repeat(100);

function* upTo(bytes: number, piece: (index: number) => string) {
  for (let [index, size] = [0, 0]; size < bytes; index++) {
    const text = piece(index);
    size += Buffer.byteLength(text);
    yield text;
  }
}

/** Writes JSON Lines: the runs of `source` over and over under new ids, or else made-up runs. Returns the tool list. */
export async function writeRuns(file: string, bytes: number, source?: string) {
  const lines = source ? readFileSync(source, 'utf8').trim().split('\n') : [];
  const runAt = (index: number) =>
    source ? (JSON.parse(lines[index % lines.length]!) as object) : libraryRun(index, { blurb: BLURB, gapMs: 5000 });
  await pipeline(
    upTo(bytes, (index) => `${JSON.stringify({ ...runAt(index), id: `run-${index}` })}\n`),
    createWriteStream(file),
  );
  return source ? readFileSync(source.replace(/\.jsonl$/, '.tools.json'), 'utf8') : JSON.stringify(libraryTools);
}

function spansOf(index: number) {
  const { messages } = libraryRun(index, { gapMs: 5000 });
  const nanos = (at: number) => `${Date.parse(`${messages[at]!.timestamp}`)}000000`;
  return messages.slice(1).map((message, before) => {
    const call = messages[before]!.tool_calls?.[0]?.function;
    const attributes = call
      ? {
          'gen_ai.operation.name': 'execute_tool',
          'gen_ai.tool.name': call.name,
          'gen_ai.tool.call.arguments': call.arguments,
          'gen_ai.tool.call.result': message.content,
        }
      : {
          'gen_ai.operation.name': 'chat',
          'gen_ai.input.messages': JSON.stringify(messages.slice(0, before + 1)),
          'gen_ai.output.messages': JSON.stringify([message]),
        };
    return JSON.stringify({
      traceId: `${index + 1}`.padStart(32, '0'),
      spanId: `${before + 1}`.padStart(16, '0'),
      startTimeUnixNano: nanos(before),
      endTimeUnixNano: nanos(before + 1),
      attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
    });
  });
}

/** Writes made-up runs as one OTLP JSON object of many small spans. Returns the tool list. */
export async function writeOtlp(file: string, bytes: number) {
  function* pieces() {
    yield '{"resourceSpans":[{"scopeSpans":[{"spans":[';
    yield* upTo(bytes, (index) => (index ? ',' : '') + spansOf(index).join());
    yield ']}]}]}';
  }
  await pipeline(pieces(), createWriteStream(file));
  return JSON.stringify(libraryTools);
}
