import type { RecordRow, ToolRow } from '../../store/imports/records';
import { packJson, unpack } from '../collect/packed';
import { digest } from '../collect/sameness';
import type { Run, Span } from '../formats/types';
import type { Logs } from '../logs';
import type { Scrubber } from './scrub';

const BATCH_ROWS = 400;
const BATCH_CHARS = 256 * 1024;

type Body = { run: Run } | { span: Span };

function rowOf(key: string, source: string, value: Body): RecordRow {
  const json = JSON.stringify(value);
  return { key, source, body: packJson(json), bytes: Buffer.byteLength(json) };
}

export function* recordRows(logs: Logs, scrub: Scrubber): Generator<RecordRow> {
  for (const { key, run: raw } of logs.runs) {
    const run = scrub.run(raw);
    yield rowOf(key, run.id, { run });
  }
  for (const span of logs.traces.spans()) {
    yield rowOf(digest(`${span.traceId} ${span.spanId}`), span.traceId, { span: scrub.span(span) });
  }
}

export const toolRows = (logs: Logs, scrub: Scrubber): ToolRow[] =>
  [...logs.tools.values()].map((tool) => ({ name: tool.name, definition: scrub.tool(tool) }));

export function loadBodies(logs: Logs, bodies: string[]) {
  for (const body of bodies.map((packed) => unpack<Body>(packed))) {
    if ('run' in body) logs.run(body.run);
    else logs.span(body.span);
  }
}

/** Lists of rows in JSON, each small enough for the store to take in one short transaction. */
export function* batchesOf(rows: Iterable<object>): Generator<string, undefined> {
  let [batch, size]: [string[], number] = [[], 0];
  for (const row of rows) {
    size += batch[batch.push(JSON.stringify(row)) - 1]!.length;
    if (size < BATCH_CHARS && batch.length < BATCH_ROWS) continue;
    yield `[${batch.join()}]`;
    [batch, size] = [[], 0];
  }
  if (batch.length) yield `[${batch.join()}]`;
}
