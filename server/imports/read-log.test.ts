import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { jsonLines, libraryRuns } from '../../tests/imports/library';
import { inflated } from './bytes/text';
import { MB } from './limits';
import { Logs } from './logs';
import { readLog } from './read-log';

function* chunksOf(bytes: Buffer, size: number) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function read(content: string | Buffer, chunkSize = 65_536) {
  const logs = new Logs();
  const summary = await readLog('a.log', Readable.from(chunksOf(Buffer.from(content), chunkSize)), logs);
  return { ...summary, recordings: [...logs.recordings()] };
}

const runs = libraryRuns(3, { blurb: '《红楼梦》 "quoted" \\ {[' });
const lines = runs.map((run) => JSON.stringify(run));

describe('reading a file', () => {
  it.each([
    ['an array', JSON.stringify(runs)],
    ['an indented array', JSON.stringify(runs, null, 2)],
    ['indented objects in a row', runs.map((run) => JSON.stringify(run, null, 2)).join('\n')],
    ['a page of an API', JSON.stringify({ data: runs })],
    ['a BOM, CRLF and blank lines', `\uFEFF${lines.join('\r\n\r\n')}`],
    ['gzip', gzipSync(jsonLines(runs))],
  ])('reads %s like JSON Lines, wherever its chunks end', async (_, content) => {
    const { recordings } = await read(jsonLines(runs));
    expect(recordings).toHaveLength(3);
    expect(await read(content, 7)).toMatchObject({ recordings, problemCount: 0 });
  });

  it('reads a bare list of messages as one conversation', async () => {
    const { recordings } = await read(jsonLines(runs.map((run) => run.messages)));
    expect(recordings.map((recording) => recording.messages.length)).toEqual([10, 12, 10]);
  });

  it.each([
    ['cut inside a string', lines[1]!.slice(0, 40), 'a string is not closed'],
    ['cut after a comma', '{"id": "x", "messages": [{"role": "user"},', 'cut short'],
    ['with a syntax error', '{"id": sk-secret}', 'not valid JSON'],
    ['of plain text', '[warn] retrying', 'not a JSON object'],
    ['of no known shape', '{"hello": 1}', 'not a known kind of record'],
    ['with an unknown role', '{"messages": [{"role": "boss"}]}', 'message 1 has the unknown role "boss"'],
    ['with a nameless call', '{"messages": [{"role": "assistant", "tool_calls": [{}]}]}', 'a tool call has no name'],
    ['nested too deeply', `{"messages": ${'['.repeat(5000)}`, 'nests more than 128 levels'],
  ])('names a line %s, and keeps the rest', async (_, bad, cause) => {
    const { recordings, problems } = await read([lines[0], bad, lines[2]].join('\n'));
    expect(problems).toEqual([{ file: 'a.log', line: 2, cause: expect.stringContaining(cause) }]);
    expect(problems[0]!.cause).not.toContain('secret');
    expect(recordings.map(({ id }) => id)).toEqual(['desk-0', 'desk-2']);
  });

  it('keeps the runs before the cut in a truncated array', async () => {
    const { recordings, problems } = await read(JSON.stringify(runs).slice(0, -3));
    expect(recordings).toHaveLength(2);
    expect(problems[0]!.cause).toContain('the file ends');
  });

  it.each(
    [
      ['', 'a.log: it holds no records'],
      ['id,name\n1,x', 'a.log:1: not a JSON object'],
      [Buffer.from(`\uFEFF${lines[0]}`, 'utf16le'), 'a.log: not UTF-8'],
      [gzipSync(jsonLines(runs)).subarray(0, 200), 'a.log: damaged gzip'],
      ['['.repeat(1000), 'nests more than 128'],
      [
        JSON.stringify({ messages: [{ role: 'user', content: 'x'.repeat(17 * MB) }] }),
        'larger than the limit of 16 MB',
      ],
    ].map(([content, message]) => [message, content]),
  )('refuses a file with "%s"', async (message, content) => {
    await expect(read(content!)).rejects.toThrow(message as string);
  });

  it('stops inflating at the limit', async () => {
    const bytes = inflated(Readable.from([gzipSync(Buffer.alloc(8 * MB))]), MB);
    await expect(Readable.from(bytes).toArray()).rejects.toThrow('larger than the limit of 1 MB');
  });

  it('streams the spans out of one export that is larger than a record may be', async () => {
    const attributes = [{ key: 'padding', value: { stringValue: 'x'.repeat(MB) } }];
    const spans = Array.from({ length: 20 }, (_, n) => ({
      traceId: `t${n}`,
      spanId: 's',
      name: 'execute_tool look',
      attributes,
    }));
    const { recordings, problemCount } = await read(
      JSON.stringify({ resourceSpans: [{ resource: {}, scopeSpans: [{ scope: { name: 'x' }, spans }] }] }),
    );
    expect([recordings.length, problemCount]).toEqual([20, 0]);
  });
});
