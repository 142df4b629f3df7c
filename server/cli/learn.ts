import { resolveSettings } from '@forerun/engine';
import { frugally } from '../imports/frugally';
import { lessonsOf } from '../imports/lessons';
import { BadLog } from '../imports/problems';
import { readFiles, type ToolOptions, warnOfProblems } from '../imports/terminal/files';
import { logCommand } from '../imports/terminal/options';
import { counted } from '../imports/terminal/print-report';
import { type Progress, startProgress } from '../imports/terminal/progress';

type Options = ToolOptions & { project: string };

async function learn(files: string[], options: Options, progress: Progress) {
  const { logs, summaries, tools } = await readFiles(files, options, progress);
  if (!logs.tools.size) throw new BadLog('The logs hold no tool calls, so there is nothing to learn.');
  const { openRuntime } = await import('../runtime');
  const runtime = await openRuntime(undefined, { only: options.project });
  try {
    const { store } = runtime;
    const project = runtime.project(options.project);
    const { policy } = project.engine;
    const [declared, learned] = await Promise.all([
      store.tools.list(project.id),
      store.imports.learnedKeys(project.id),
    ]);
    const hasReads =
      tools.some((tool) => tool.readOnly) || declared.some((tool) => resolveSettings(tool, policy).readOnly);
    if (!hasReads) {
      throw new BadLog(
        `No tool is marked read-only, and only reads are predicted. Name them with --read-only NAME,NAME or --tools FILE. The logs have: ${[...logs.tools.keys()].join(', ')}`,
      );
    }
    const runs = logs.countRuns();
    let added = 0;
    progress.show('learning', 0);
    for (const { json, keys, seen } of lessonsOf(logs, { tools, declared, learned, redaction: policy.redaction })) {
      await project.teach(json);
      await store.imports.markLearned(project.id, keys);
      added += keys.length;
      progress.show('learning', seen / runs);
    }
    return { summaries, added, known: runs - added };
  } finally {
    await runtime.close();
  }
}

export const learnCommand = logCommand('learn')
  .description("Train a project's stored model on these logs. A running server takes it up by itself.")
  .option('--project <id>', 'whose model to train', 'default')
  .action(async (files: string[], options: Options) => {
    const progress = startProgress();
    const { summaries, added, known } = await frugally(() => learn(files, options, progress)).finally(progress.stop);
    warnOfProblems(summaries);
    const rest = known ? ` It knew ${counted(known, 'recording')} already.` : '';
    console.log(`The model of project "${options.project}" learned ${counted(added, 'recording')}.${rest}`);
  });
