import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n';
import { shareOf, ticksOf } from './geometry';
import { useGestures } from './use-gestures';
import type { Viewport } from './use-view';
import { useWidth } from './use-width';

const TICK_PIXELS = 64;

/** The time axis and its grid, around the lanes. `now` draws the line of the present. */
export function Plot({
  viewport,
  now,
  children,
}: {
  viewport: Viewport;
  now?: number;
  children: (pixels: number) => ReactNode;
}) {
  const format = useFormat();
  const { view, zoomed } = viewport;
  const { surface, plot, handlers } = useGestures(viewport);
  const left = (at: number) => ({ left: `${shareOf(at, view) * 100}%` });
  const [pixels, measure] = useWidth();
  const ticks = ticksOf(view, Math.max(3, pixels / TICK_PIXELS)).filter(
    (at) => (1 - shareOf(at, view)) * pixels > TICK_PIXELS / 2,
  );
  return (
    <div
      ref={surface}
      {...handlers}
      className={clsx(
        'relative touch-pan-y overflow-hidden pt-6 select-none [--gutter:5.5rem] sm:[--gutter:6.5rem]',
        zoomed && 'cursor-grab',
      )}
    >
      <div ref={plot} aria-hidden className="absolute inset-y-0 right-3 left-(--gutter)">
        <div ref={measure} />
        {ticks.map((at, index) => (
          <span
            key={at}
            style={left(at)}
            className="border-line/70 text-muted absolute inset-y-0 border-l pl-1 text-[11px] leading-6 whitespace-nowrap tabular-nums"
          >
            {/* Far into a session and zoomed in, whole times would all round alike, so later ticks count from the first. */}
            {index > 0 && view.from > view.to - view.from
              ? `+${format.duration(at - (ticks[0] ?? 0))}`
              : format.offset(at)}
          </span>
        ))}
        {now !== undefined && now >= view.from && (
          <span style={left(now)} className="bg-accent pointer-events-none absolute inset-y-0 z-3 w-px" />
        )}
      </div>
      {children(pixels)}
    </div>
  );
}
