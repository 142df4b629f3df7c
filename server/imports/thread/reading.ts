import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import type { ToolRow } from '../../store/imports/records';
import { Logs } from '../logs';
import { type Encoding, readExport } from '../otlp/request';
import { type FileSummary, readLog } from '../read-log';
import { parseToolList } from '../tool-list';
import { batchesOf, recordRows, toolRows } from './rows';
import { createScrubber, type Privacy } from './scrub';

let upload: { input: PassThrough; logs: Logs; read: Promise<FileSummary> };
let batches: Generator<string, undefined>;

/** Turns bytes into rows for the store. A thread reads one file: `begin`, `push`, `end`, then `nextBatch`. */
export const reading = {
  async begin(file: string) {
    const [input, logs] = [new PassThrough(), new Logs()];
    upload = { input, logs, read: readLog(file, input, logs) };
    // The error wakes a waiting `push`, which reports it.
    input.on('error', () => {});
    upload.read.catch((error: Error) => input.destroy(error));
  },

  async push(chunk: Uint8Array) {
    const { input, read } = upload;
    if (input.destroyed) await read;
    else if (!input.write(chunk)) await once(input, 'drain').catch(() => read);
  },

  async end(privacy: Privacy) {
    upload.input.end();
    const { formats, problems, problemCount } = await upload.read;
    const scrub = createScrubber(privacy);
    batches = batchesOf(recordRows(upload.logs, scrub));
    const summary = {
      formats,
      problemCount,
      problems: problems.map(({ line, cause }) => ({ line, cause: scrub.redact(cause) })),
    };
    return { summary, tools: toolRows(upload.logs, scrub) };
  },

  nextBatch: async () => batches.next().value,

  async toolList(file: string, text: string, privacy: Privacy): Promise<ToolRow[]> {
    const scrub = createScrubber(privacy);
    return parseToolList(file, text).map(({ readOnly = false, name, ...rest }) => ({
      name,
      readOnly,
      definition: scrub.tool(rest),
    }));
  },

  async otlp(body: Uint8Array, encoding: Encoding, privacy: Privacy) {
    const { logs, ...rejected } = await readExport(body, encoding);
    const scrub = createScrubber(privacy);
    return { batches: [...batchesOf(recordRows(logs, scrub))], tools: toolRows(logs, scrub), rejected };
  },
};

export type StoredSummary = Awaited<ReturnType<typeof reading.end>>['summary'];
