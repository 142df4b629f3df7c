import type { Span } from './spans';

export const TRACKS = ['messages', 'model', 'tools', 'earlyTools', 'earlyModel', 'skips'] as const;
export type Track = (typeof TRACKS)[number];

/** Past this, overlapping spans share rows. The list below the tracks still shows each. */
export const MAX_ROWS = 8;

const TRACK_OF_KIND = { message: 'messages', think: 'model', call: 'tools', skip: 'skips' } as const;

const trackOf = (span: Span): Track =>
  span.kind !== 'speculation' ? TRACK_OF_KIND[span.kind] : span.began.kind === 'model' ? 'earlyModel' : 'earlyTools';

/** Puts each span in the first row that is free when it starts. */
function pack(spans: Span[]): Span[][] {
  const rows: Span[][] = [];
  let overflow = 0;
  for (const span of spans) {
    const free = rows.find((row) => (row.at(-1)?.end ?? Infinity) <= span.start);
    if (free) free.push(span);
    else if (rows.length < MAX_ROWS) rows.push([span]);
    else rows[overflow++ % MAX_ROWS]?.push(span);
  }
  return rows;
}

/** A lane's tracks that have anything on them, each as rows of spans that do not overlap. */
export function tracksOf(spans: readonly Span[]) {
  const tracks = TRACKS.map((track) => ({ track, rows: pack(spans.filter((span) => trackOf(span) === track)) }));
  return tracks.filter(({ rows }) => rows.length > 0);
}
