import { memo } from 'react';
import { useT } from '@/components/i18n';
import { SpanBar } from './bar';
import { useWords } from './describe';
import { barsOf, boxOf, shareOf, styleOf, type Bar, type View } from './geometry';
import { messages } from './messages';
import type { Span } from './spans';

interface BarsProps {
  row: Span[];
  view: View;
  now: number;
  pixels: number;
  /** Where the room for the last bar's name ends. */
  freeUntil: number;
  /** When given, spans outside it are dimmed. */
  path?: Set<string>;
  onPick: (bar: Bar) => void;
}

/** Knows nothing of the selection, so that a click redraws one outline and not every bar. */
const Bars = memo(function Bars({ row, view, now, pixels, freeUntil, path, onPick }: BarsProps) {
  const t = useT(messages);
  const words = useWords();

  return barsOf(row, view, now).map((bar, index, bars) => (
    <SpanBar
      key={bar.span.id}
      {...{ bar, view, pixels }}
      freeUntil={bars[index + 1]?.start ?? freeUntil}
      dimmed={path !== undefined && bar.count === 1 && !path.has(bar.span.id)}
      label={bar.count > 1 ? t('cluster', { count: bar.count }) : `${words.name(bar.span)}: ${words.status(bar.span)}`}
      onClick={() => onPick(bar)}
    />
  ));
});

export function TrackRow({ selected, ...props }: BarsProps & { selected?: Span }) {
  const { row, view, now } = props;
  const end = selected?.end ?? now;
  const outlined = selected && shareOf(end, view) >= 0 && shareOf(selected.start, view) <= 1 && row.includes(selected);
  return (
    <div className="relative h-6">
      <Bars {...props} />
      {outlined && (
        <span
          style={styleOf(boxOf(selected.start, end, view))}
          className="outline-ink pointer-events-none absolute top-0.5 z-2 h-5 min-w-3 rounded-sm outline-2"
        />
      )}
    </div>
  );
}
