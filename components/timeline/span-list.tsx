import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { MessageSquare, Route } from 'lucide-react';
import { memo, useEffect, useRef } from 'react';
import { useFormat, useT } from '@/components/i18n';
import { Badge, OutcomeBadge } from '@/components/ui';
import { outcomeOf, previewOf, useWords } from './describe';
import type { Lane } from './lanes';
import { messages } from './messages';
import type { Span } from './spans';

const ROW_PIXELS = 30;

interface SpanListProps {
  spans: Span[];
  lanes: Lane[];
  selectedIndex: number;
  following: boolean;
  onSelect: (span: Span) => void;
}

/** Every span in order of time. Only the rows in view exist. */
export const SpanList = memo(function SpanList({ spans, lanes, selectedIndex, following, onSelect }: SpanListProps) {
  const t = useT(messages);
  const words = useWords();
  const format = useFormat();
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler, which this warns for, is not in use.
  const list = useVirtualizer({
    count: spans.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 6,
  });
  const kept = selectedIndex >= 0 ? selectedIndex : following ? spans.length - 1 : -1;
  useEffect(() => {
    if (kept >= 0) list.scrollToIndex(kept);
  }, [list, kept]);
  const rows = list.getVirtualItems();

  return (
    <div
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={t('list')}
      aria-activedescendant={rows.some(({ index }) => index === selectedIndex) ? `span-${selectedIndex}` : undefined}
      className="@container max-h-[max(18rem,45vh)] overflow-y-auto border-t -outline-offset-2"
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const span = spans[index];
          const lane = span && lanes[span.lane];
          if (!span || !lane) return null;
          return (
            <div
              key={span.id}
              id={`span-${index}`}
              role="option"
              aria-selected={index === selectedIndex}
              aria-posinset={index + 1}
              aria-setsize={spans.length}
              onClick={() => onSelect(span)}
              style={{ top: start, height: ROW_PIXELS }}
              className={clsx(
                'border-line/60 absolute inset-x-0 flex cursor-pointer items-center gap-3 border-b px-3 text-xs whitespace-nowrap',
                index === selectedIndex ? 'bg-canvas shadow-[inset_3px_0_var(--color-accent)]' : 'hover:bg-canvas',
              )}
            >
              <span className="text-muted w-16 shrink-0 text-right tabular-nums @max-md:hidden">
                {format.duration(span.start)}
              </span>
              {lane.title && <span className="text-muted w-20 shrink-0 truncate @max-md:hidden">{lane.title}</span>}
              <span className="min-w-0 flex-1 truncate">
                <span className="font-medium">{words.name(span)}</span>
                <span className="text-muted ml-2 font-mono">{previewOf(span)}</span>
              </span>
              <span className="shrink-0 @2xl:w-56">
                {span.kind === 'message' ? (
                  <Badge>
                    <MessageSquare aria-hidden />
                    {words.status(span)}
                  </Badge>
                ) : (
                  <OutcomeBadge outcome={outcomeOf(span)}>{words.status(span)}</OutcomeBadge>
                )}
              </span>
              <span className="w-16 shrink-0 text-right tabular-nums @max-md:hidden">
                {'ended' in span && span.end !== undefined && format.duration(span.end - span.start)}
              </span>
              <span
                className="text-muted w-3 shrink-0"
                title={lane.critical.has(span.id) ? t('onCriticalPath') : undefined}
              >
                {lane.critical.has(span.id) && (
                  <Route role="img" aria-hidden={false} aria-label={t('onCriticalPath')} className="size-3" />
                )}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
});
