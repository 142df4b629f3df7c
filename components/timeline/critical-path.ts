import type { Span, Speculation } from './spans';

/** The spans that set the session's length: had any been shorter, it would have ended sooner. */
export function criticalPath(spans: readonly Span[]): Set<string> {
  const path = new Set<string>();
  let cursor = Infinity;
  for (const span of spans.toReversed()) {
    if (span.kind !== 'think' && span.kind !== 'call') continue;
    if (span.kind === 'call' && span.ended && !span.endedStep) continue;
    if ((span.end ?? span.start) > cursor) continue;
    path.add(span.id);
    cursor = span.start;

    // Waiting on work begun early makes that work the limit, in place of whatever ran beside it.
    const taken = span.servedBy?.ended;
    if (taken?.type !== 'speculation.committed' || taken.how !== 'joined') continue;
    for (let early: Speculation | undefined = span.servedBy; early; early = early.parent) {
      path.add(early.id);
      cursor = early.start;
    }
  }
  return path;
}
