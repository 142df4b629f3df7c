import type { Span } from './spans';

export const TRACKS = ['messages', 'model', 'tools', 'earlyTools', 'earlyModel', 'skips'] as const;
export type Track = (typeof TRACKS)[number];

/** Past this, overlapping spans share rows. The list below the tracks still shows each. */
export const MAX_ROWS = 8;
const MAX_SKIP_ROWS = 4;

const TRACK_OF_KIND = { message: 'messages', think: 'model', call: 'tools', skip: 'skips' } as const;

const trackOf = (span: Span): Track =>
  span.kind !== 'speculation' ? TRACK_OF_KIND[span.kind] : span.began.kind === 'model' ? 'earlyModel' : 'earlyTools';

/** Puts each span in the first row that is free when it starts. Even an instant holds its row for `leastMs`. */
function pack(spans: Span[], mostRows: number, leastMs: number): Span[][] {
  const rows: Span[][] = [];
  let overflow = 0;
  for (const span of spans) {
    const isOver = (last?: Span) => last && last.start + leastMs < span.start && (last.end ?? Infinity) <= span.start;
    const free = rows.find((row) => isOver(row.at(-1)));
    if (free) free.push(span);
    else if (rows.length < mostRows) rows.push([span]);
    else rows[overflow++ % mostRows]?.push(span);
  }
  return rows;
}

/** A lane's tracks that have anything on them, each as rows of spans that do not overlap. */
export function tracksOf(spans: readonly Span[]) {
  // Skips come in bursts, and no zoom could part those of one instant, so a burst is stacked.
  const skipMs = (spans.at(-1)?.start ?? 0) / 100;
  const tracks = TRACKS.map((track) => {
    const own = spans.filter((span) => trackOf(span) === track);
    return { track, rows: track === 'skips' ? pack(own, MAX_SKIP_ROWS, skipMs) : pack(own, MAX_ROWS, 0) };
  });
  return tracks.filter(({ rows }) => rows.length > 0);
}
