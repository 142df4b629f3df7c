import type { Span } from './spans';

/** The stretch of time on screen, in milliseconds. */
export interface View {
  from: number;
  to: number;
}

/** A place across the view, in shares of its width. */
export interface Box {
  left: number;
  width: number;
}

const NARROWEST_VIEW_MS = 1;
/** Neighbours that together are narrower than this are drawn as one, so a row never holds more than some 300 bars. */
const NARROWEST_BAR = 1 / 150;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export const widthOf = ({ from, to }: View) => to - from;
export const shareOf = (at: number, view: View) => (at - view.from) / widthOf(view);

export function boxOf(start: number, end: number, view: View): Box {
  const left = clamp(shareOf(start, view), 0, 1);
  return { left, width: clamp(shareOf(end, view), left, 1) - left };
}

export const styleOf = ({ left, width }: Box) => ({ left: `${left * 100}%`, width: `${width * 100}%` });

/** A view of this width from about `from`, kept between 0 and `extent`. */
export function viewAt(from: number, width: number, extent: number): View {
  const fitted = clamp(width, NARROWEST_VIEW_MS, extent);
  const start = clamp(from, 0, extent - fitted);
  return { from: start, to: start + fitted };
}

/** `anchor` is the share of the view that stays in place. */
export function zoom(view: View, factor: number, anchor: number, extent: number): View {
  const width = clamp(widthOf(view) / factor, NARROWEST_VIEW_MS, extent);
  return viewAt(view.from + (widthOf(view) - width) * anchor, width, extent);
}

export const pan = (view: View, share: number, extent: number) =>
  viewAt(view.from + widthOf(view) * share, widthOf(view), extent);

/** The time that the axis covers. While live it grows in steps, so that the picture does not shift at every tick. */
export function extentOf(now: number, live: boolean, expectedMs = 10_000) {
  if (!live) return Math.max(now * 1.02, NARROWEST_VIEW_MS);
  return expectedMs * 1.25 ** Math.max(0, Math.ceil(Math.log((now * 1.02) / expectedMs) / Math.log(1.25)));
}

/** Round times within the view, at most `most` of them. */
export function ticksOf(view: View, most = 10): number[] {
  const rough = widthOf(view) / (most - 1);
  const unit = rough > 30_000 ? 60_000 : 1;
  const power = unit * 10 ** Math.floor(Math.log10(rough / unit));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(view.from / step);
  return Array.from({ length: Math.floor(view.to / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** One span, or `count` of them too close to tell apart, of which `span` is the first. */
export interface Bar {
  span: Span;
  count: number;
  start: number;
  end: number;
}

/** The bars of one row that are in view. */
export function barsOf(row: readonly Span[], view: View, now: number): Bar[] {
  const narrowest = widthOf(view) * NARROWEST_BAR;
  const bars: Bar[] = [];
  for (const span of row) {
    const end = span.end ?? now;
    if (span.start > view.to) break;
    if (end < view.from) continue;
    const last = bars.at(-1);
    if (last && end - last.start < narrowest) {
      last.count++;
      last.end = Math.max(last.end, end);
    } else bars.push({ span, count: 1, start: span.start, end });
  }
  return bars;
}
