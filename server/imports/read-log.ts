import { type Piece, Splitter } from './bytes/splitter';
import { decoded, inflated } from './bytes/text';
import { readRecord } from './formats';
import { isMessage, messagesOf } from './formats/messages';
import type { Format, Sink } from './formats/types';
import type { Fields } from './formats/values';
import { LIMITS } from './limits';
import { BadLog, causeOf, describeProblem, type Problem } from './problems';

const PROBLEMS_KEPT = 20;
const NO_KNOWN_SHAPE =
  'not a known kind of record: expected "messages", a "request" with its "response", spans or Langfuse observations';

export interface FileSummary {
  file: string;
  formats: Format[];
  /** The first few. */
  problems: Problem[];
  problemCount: number;
}

/** `JSON.parse` quotes the text around a fault, which may hold a secret, and counts from the piece's start. */
function syntaxFault({ message }: Error, text: string) {
  const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
  const cause = message.replace(/,? (\.\.\.)?".*$| (in JSON )?at position.*$/s, '');
  return { linesIn: text.slice(0, position).split('\n').length - 1, cause: `not valid JSON: ${cause}` };
}

/** Streams one file into `sink`. A bad record is noted and left out; a file with no good one is an error. */
export async function readLog(file: string, bytes: AsyncIterable<Uint8Array>, sink: Sink): Promise<FileSummary> {
  const formats = new Set<Format>();
  const problems: Problem[] = [];
  let problemCount = 0;
  /** Messages that stand alone in one list, or on lines of their own, are one conversation. */
  let loose: { list: number; line: number; items: Fields[] } | undefined;

  const note = (line: number, cause: string) => {
    if (problemCount++ < PROBLEMS_KEPT) problems.push({ file, line, cause });
  };
  const attempt = (line: number, read: () => Format | undefined, incidental = false) => {
    try {
      const format = read();
      if (format) formats.add(format);
      else if (!incidental) note(line, NO_KNOWN_SHAPE);
    } catch (error) {
      note(line, causeOf(error));
    }
  };
  const endLoose = () => {
    const { line = 0, items } = loose ?? {};
    if (items) attempt(line, () => (sink.run({ messages: messagesOf(items) }), 'chat'));
    loose = undefined;
  };
  const take = (piece: Piece) => {
    if ('cause' in piece) return note(piece.line, piece.cause);
    let record: Fields;
    try {
      record = JSON.parse(piece.text) as Fields;
    } catch (error) {
      const { linesIn, cause } = syntaxFault(error as Error, piece.text);
      return note(piece.line + linesIn, cause);
    }
    const isLoose = isMessage(record) && !record.messages && !record.attributes;
    if (!isLoose || loose?.list !== piece.list) endLoose();
    if (isLoose) (loose ??= { list: piece.list, line: piece.line, items: [] }).items.push(record);
    else attempt(piece.line, () => readRecord(record, sink, (cause) => note(piece.line, cause)), piece.incidental);
  };

  const splitter = new Splitter();
  try {
    for await (const text of decoded(inflated(bytes, LIMITS.fileBytes))) {
      splitter.push(text).forEach(take);
      if (!formats.size && problemCount > LIMITS.problemsBeforeAnyRecord) break;
    }
  } catch (error) {
    throw error instanceof BadLog ? new BadLog(`${file}: ${error.message}`, error.code) : error;
  }
  splitter.end().forEach(take);
  endLoose();
  if (!formats.size) throw new BadLog(problems[0] ? describeProblem(problems[0]) : `${file}: it holds no records`);
  return { file, formats: [...formats], problems, problemCount };
}
