import type { ReplayRecording } from '@forerun/engine/replay';
import { readFiles } from '../../server/imports/terminal/files';
import { replayTools } from '../../server/imports/tool-list';
import { libraryRuns, libraryTools } from '../../tests/imports/library';

/** The runs in BENCH_LOGS with their tools, or made-up ones. It says which. */
export async function readCorpus() {
  const file = process.env.BENCH_LOGS;
  const read = file ? await readFiles([file], {}, { show() {}, stop() {} }) : undefined;
  const recordings = read ? [...read.logs.recordings()] : (libraryRuns(600) as ReplayRecording[]);
  console.log(`  ${recordings.length} runs of ${file ?? 'a made-up help desk (set BENCH_LOGS for real runs)'}`);
  return { tools: read?.tools ?? replayTools([], libraryTools), recordings };
}
