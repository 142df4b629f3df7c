import { assess } from '@forerun/engine/replay';
import { frugally } from '../imports/frugally';
import { printable, readFiles, type ToolOptions, warnOfProblems } from '../imports/terminal/files';
import { logCommand, numberFrom } from '../imports/terminal/options';
import { describeReport } from '../imports/terminal/print-report';
import { startProgress } from '../imports/terminal/progress';

interface Options extends ToolOptions {
  threshold?: number;
  runAhead?: number;
  toolMs?: number;
  json?: boolean;
}

async function measure(files: string[], { threshold, runAhead, toolMs, ...options }: Options) {
  const progress = startProgress();
  try {
    const { logs, summaries, tools } = await readFiles(files, options, progress);
    const policy = { threshold, runAhead };
    const { report } = await assess(() => logs.recordings(), {
      tools,
      policy,
      toolMs,
      onRead: () => logs.clear(),
      onProgress: progress.show,
    });
    return { report, summaries };
  } finally {
    progress.stop();
  }
}

export const replayCommand = logCommand('replay')
  .description('Say whether speculation would pay on these logs. It stores nothing.')
  .option('--threshold <probability>', 'how likely a call must be to run early (default: 0.75)', numberFrom(0, 1))
  .option('--run-ahead <turns>', "also run the model's turns ahead, this deep", numberFrom(0, 16, 'whole number'))
  .option('--tool-ms <milliseconds>', 'give every tool this latency', numberFrom(0, 600_000))
  .option('--json', 'print the report as JSON')
  .action(async (files: string[], options: Options) => {
    const { report, summaries } = await frugally(() => measure(files, options));
    warnOfProblems(summaries);
    if (!options.json) return console.log(printable(describeReport(report)));
    const { coverage = null, hitRate = null, speedUp = null, ceiling = null } = report.replayed?.figures ?? {};
    if (report.verdict.caveats.includes('no-read-only-tools')) {
      console.error('No tool is marked read-only. Name them with --read-only NAME,NAME or --tools FILE.');
    }
    console.log(JSON.stringify({ coverage, hitRate, speedUp, ceiling, ...report, files: summaries }));
  });
