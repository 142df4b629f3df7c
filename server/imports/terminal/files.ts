import { createReadStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import type { ReplayTool } from '@forerun/engine/replay';
import { LIMITS, MB } from '../limits';
import { Logs } from '../logs';
import { BadLog, describeProblem } from '../problems';
import { type FileSummary, readLog } from '../read-log';
import { isToolList, parseToolList, replayTools } from '../tool-list';
import type { Progress } from './progress';

export interface ToolOptions {
  tools?: string;
  readOnly?: string[];
}

const toolListBeside = (file: string) => `${file.replace(/\.gz$/i, '').replace(/\.\w+$/, '')}.tools.json`;

async function sizeOf(file: string) {
  const stats = await stat(file).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new BadLog(`${file}: ${code === 'ENOENT' ? 'no such file' : message}`);
  });
  if (stats.isDirectory()) throw new BadLog(`${file}: it is a folder. Name the files in it`);
  return stats.size;
}

async function readToolLists(files: string[]) {
  const tools: ReplayTool[] = [];
  for (const file of new Set(files)) {
    if ((await sizeOf(file)) > LIMITS.toolListBytes)
      throw new BadLog(`${file}: a tool list may hold at most ${LIMITS.toolListBytes / MB} MB`);
    tools.push(...parseToolList(file, new TextDecoder().decode(await readFile(file))));
  }
  return tools;
}

/** Reads the logs, and the tool list: the one given, or else the `NAME.tools.json` beside each file. */
export async function readFiles(named: string[], options: ToolOptions, progress: Progress) {
  const files = named.filter((file) => !isToolList(file));
  if (!files.length) throw new BadLog('Name a log as well as its tool list.');
  const beside = [...named.filter(isToolList), ...files.map(toolListBeside).filter(existsSync)];
  const listed = await readToolLists(options.tools ? [options.tools] : beside);
  const total = (await Promise.all(files.map(sizeOf))).reduce((a, b) => a + b);
  let read = 0;
  async function* bytesOf(file: string) {
    for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
      progress.show('reading', Math.min(0.99, (read += chunk.length) / total));
      yield chunk;
    }
  }
  const logs = new Logs();
  const summaries: FileSummary[] = [];
  for (const file of files) summaries.push(await readLog(file, bytesOf(file), logs));

  const reads = (options.readOnly ?? []).map((name) => ({ name, readOnly: true }));
  const unknown = reads.find(({ name }) => !logs.tools.has(name) && !listed.some((tool) => tool.name === name));
  if (unknown)
    throw new BadLog(
      `--read-only: the logs have no tool "${unknown.name}". They have: ${[...logs.tools.keys()].join(', ')}`,
    );
  return { logs, summaries, tools: replayTools(logs.tools.values(), [...listed, ...reads]) };
}

/** Logs are other people's text: nothing in them may steer the terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');

export function warnOfProblems(summaries: FileSummary[]) {
  for (const { file, problems, problemCount } of summaries) {
    for (const problem of problems) console.error(printable(`${describeProblem(problem)} (left out)`));
    if (problemCount > problems.length) console.error(`${file}: ${problemCount - problems.length} more left out`);
  }
}
