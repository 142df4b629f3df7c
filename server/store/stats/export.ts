import { stringify } from 'csv-stringify/sync';
import type { Breakdown } from './breakdown';
import type { Range } from './range';

interface Report extends Range {
  project: string;
  agent?: string;
  tool?: string;
  current: Breakdown;
  previous: Breakdown & Range;
  points: (Breakdown & Range)[];
  tools: (Breakdown & { tool: string })[];
}

const iso = (at: number) => new Date(at).toISOString();

export const exportJson = (report: Report) =>
  JSON.stringify(report, (key, value: unknown) => (key === 'from' || key === 'to' ? iso(value as number) : value), 2);

/** One table: the total, the previous period, each tool, then each point in time. */
export function exportCsv(report: Report) {
  const row = (row: string, { from, to }: Range, of: Breakdown, tool = report.tool) => ({
    row,
    project: report.project,
    agent: report.agent,
    tool,
    from: iso(from),
    to: iso(to),
    ...of.figures,
    p50Ms: of.p50Ms,
    p95Ms: of.p95Ms,
    ...Object.fromEntries(of.discards.map(({ reason, count }) => [`discard:${reason}`, count] as const)),
    ...Object.fromEntries(of.skips.map(({ reason, count }) => [`skip:${reason}`, count] as const)),
    ...Object.fromEntries(
      report.current.misses.map(({ cause }) => {
        return [`missedMs:${cause}`, of.misses.find((miss) => miss.cause === cause)?.ms ?? 0] as const;
      }),
    ),
  });
  const rows = [
    row('total', report, report.current),
    row('previous', report.previous, report.previous),
    ...report.tools.map((tool) => row('tool', report, tool, tool.tool)),
    ...report.points.map((point) => row('time', point, point)),
  ];
  // The byte-order mark makes a spreadsheet read Chinese names as UTF-8.
  return stringify(rows, { header: true, bom: true, escape_formulas: true });
}
