import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, type RefObject } from 'react';
import { useT } from '@/components/i18n';
import type { Lane } from './lanes';
import { messages } from './messages';
import { ROW_PIXELS, SpanHeadings, SpanRow } from './span-row';
import type { Span } from './spans';

interface SpanListProps {
  spans: Span[];
  lanes: Lane[];
  selectedIndex: number;
  following: boolean;
  scroller: RefObject<HTMLDivElement | null>;
  onSelect: (span: Span) => void;
}

/** Every span in order of time. Only the rows in view exist. */
export const SpanList = memo(function SpanList({
  spans,
  lanes,
  selectedIndex,
  following,
  scroller,
  onSelect,
}: SpanListProps) {
  const t = useT(messages);
  const list = useVirtualizer({
    count: spans.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 4,
  });
  const kept = selectedIndex >= 0 ? selectedIndex : following ? spans.length - 1 : -1;
  useEffect(() => {
    if (kept >= 0) list.scrollToIndex(kept);
  }, [list, kept]);
  const rows = list.getVirtualItems();

  return (
    <div className="@container">
      <SpanHeadings racing={lanes.length > 1} />
      <div
        ref={scroller}
        role="listbox"
        tabIndex={0}
        aria-label={t('list')}
        aria-activedescendant={rows.some(({ index }) => index === selectedIndex) ? `span-${selectedIndex}` : undefined}
        className="max-h-[max(18rem,45vh)] overflow-y-auto rounded-b-lg outline-1 -outline-offset-1 outline-transparent focus-visible:outline-accent [scrollbar-gutter:stable]"
      >
        <div className="relative" style={{ height: list.getTotalSize() }}>
          {rows.map(({ index }) => {
            const span = spans[index];
            const lane = span && lanes[span.lane];
            return (
              span &&
              lane && (
                <SpanRow
                  key={span.id}
                  {...{ span, lane, index, onSelect }}
                  count={spans.length}
                  selected={index === selectedIndex}
                />
              )
            );
          })}
        </div>
      </div>
    </div>
  );
});
