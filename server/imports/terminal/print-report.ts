import { ASSUMED, ENOUGH_RUNS, type Report } from '@forerun/engine/replay';

type Replayed = NonNullable<Report['replayed']>;

const count = (value: number) => Math.round(value).toLocaleString('en');
export const counted = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
const percent = (share: number | null) => (share === null ? '-' : `${(100 * share).toFixed(1)}%`);
const times = (ratio: number) => `${ratio.toFixed(3)}x`;

function table(rows: string[][]): string[] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]!.map((_, column) => width(column));
  const cell = (text: string, column: number) => (column ? text.padStart(widths[column]!) : text.padEnd(widths[0]!));
  return rows.map((row) => `  ${row.map(cell).join('  ')}`.trimEnd());
}

const ANSWERS = {
  pays: 'It will pay.',
  marginal: 'It will pay a little.',
  'does-not-pay': 'It will not pay.',
  unknown: 'These logs cannot tell yet.',
};

const CAVEATS = {
  'no-calls': 'The logs hold no tool calls.',
  'no-read-only-tools':
    'No tool is marked read-only, so nothing was replayed. Name the tools that change nothing with\n' +
    '--read-only NAME,NAME, or give --tools FILE, a JSON list like [{ "name": "…", "readOnly": true }].',
  'too-few-runs': `There are too few runs to learn from: it takes at least ${ENOUGH_RUNS} with tool calls, and a few hundred are better.`,
  'no-arguments':
    "Most calls lack their arguments, so no guess can match them. Turn on content capture in the agent's tracing.",
};

function verdictLines({ verdict }: Report) {
  const [chain, readTime, nextTool, readOnly] = verdict.points;
  const row = (met: boolean, what: string, value: string, target: string) => [
    `${met ? 'yes' : 'no '}  ${what}`,
    value,
    target,
  ];
  return [
    `Verdict: ${ANSWERS[verdict.answer]}`,
    ...table([
      row(chain.met, 'Median chain, in tool steps', count(chain.value), `(${chain.target} or more)`),
      row(readTime.met, 'Time spent in reads', percent(readTime.value), `(${100 * readTime.target}% or more)`),
      row(nextTool.met, 'Top next-tool probability', percent(nextTool.value), `(over ${100 * nextTool.target}%)`),
      row(readOnly.met, 'Tools marked read-only', count(readOnly.value), `(${readOnly.target} or more)`),
    ]),
    ...verdict.caveats.map((caveat) => CAVEATS[caveat]),
  ];
}

function timingLines({ toolCalls, untimedCalls, modelSteps, untimedModelSteps, blindCalls, timing }: Report) {
  const latency = timing.toolMs === undefined ? ASSUMED.toolMs.map(count).join(' to ') : count(timing.toolMs);
  const state = (untimed: number, all: number, noun: string, ms: string) =>
    untimed ? `assumed to be ${ms} ms for ${count(untimed)} of ${counted(all, noun)}` : 'as recorded';
  return [
    `Tool latency: ${state(untimedCalls, toolCalls, 'call', latency)}.`,
    `Model time: ${state(untimedModelSteps, modelSteps, 'turn', count(ASSUMED.thinkMs))}.`,
    ...(blindCalls ? [`Arguments: missing from ${counted(blindCalls, 'call')}, which count as misses.`] : []),
  ];
}

function figureLines({ runs, threshold, atRecordedPace, figures, byTool }: Replayed, { recordings }: Report) {
  const row = (name: string, { reads, coverage, hitRate, speedUp, ceiling }: Omit<Replayed['byTool'][0], 'tool'>) => [
    name,
    ...[count(reads), percent(coverage), percent(hitRate), times(speedUp), times(ceiling)],
  ];
  const which = runs < recordings ? `a sample of ${counted(runs, 'run')}` : counted(runs, 'run');
  return [
    `Replayed ${which} at threshold ${threshold}, ${atRecordedPace ? 'overlapping as recorded' : 'one at a time'}:`,
    ...table([
      ['', 'reads', 'coverage', 'hit rate', 'speed-up', 'ceiling'],
      row('overall', figures),
      ...byTool.filter((tool) => tool.reads || tool.launches).map((tool) => row(tool.tool, tool)),
    ]),
  ];
}

const curveLines = ({ runs, points, recommended }: Replayed['curve']) => [
  `Coverage against waste, on ${counted(runs, 'run')} played one at a time:`,
  ...table([
    ['threshold', 'coverage', 'waste', 'speed-up', ''],
    ...points.map(({ threshold, coverage, wasteRate, speedUp }) => [
      ...[`${threshold}`, percent(coverage), percent(wasteRate), times(speedUp)],
      threshold === recommended ? 'recommended' : '',
    ]),
  ]),
];

const contentionLines = ({ peak, runs, alone, together, lostTo, proposal }: NonNullable<Replayed['contention']>) => [
  `Up to ${count(peak)} runs overlap. Coverage on ${counted(runs, 'run')}: ${percent(alone.coverage)} alone, ${percent(together.coverage)} as they overlap.`,
  ...lostTo.slice(0, 5).map(({ tool, hits }) => `  ${counted(hits, 'hit')} lost to other runs' ${tool}`),
  ...(proposal
    ? [
        `These scopes would make it ${percent(proposal.coverage)}. Check that each names all that its tool touches:`,
        ...Object.entries(proposal.scopes).map(([tool, scopes]) => `  ${tool}: ${scopes.join(', ')}`),
      ]
    : []),
];

const runAheadLines = (ahead: NonNullable<Replayed['runAhead']>) => [
  `Run-ahead ${ahead.depth} saves ${count(ahead.savedMs / 1000)} s beyond prefetching alone, which gives ${times(ahead.speedUpWithout)}.`,
  `It wastes about ${counted(ahead.wastedTokens, 'token')}, in ${percent(ahead.extraModelCalls)} more model calls.`,
  "Tokens are estimated from the messages' length, without instructions or tool definitions.",
];

export function describeReport(report: Report): string {
  const { recordings, toolCalls, reads, tools, replayed } = report;
  const sections = [
    [
      `Read ${counted(recordings, 'recording')} with ${counted(toolCalls, 'tool call')}, ${count(reads)} of them reads.`,
    ],
    replayed
      ? figureLines(replayed, report)
      : tools.length && table([['tool', 'calls'], ...tools.map(({ name, calls }) => [name, count(calls)])]),
    replayed?.runAhead && runAheadLines(replayed.runAhead),
    replayed && curveLines(replayed.curve),
    replayed?.contention && contentionLines(replayed.contention),
    toolCalls && timingLines(report),
    verdictLines(report),
  ];
  return sections.flatMap((lines) => (lines ? lines.join('\n') : [])).join('\n\n');
}
