import clsx from 'clsx';
import { MessageSquare, Route } from 'lucide-react';
import { memo } from 'react';
import { useFormat, useT } from '@/components/i18n';
import { Badge, OutcomeBadge } from '@/components/ui';
import { outcomeOf, previewOf, useWords } from './describe';
import type { Lane } from './lanes';
import { messages } from './messages';
import type { Span } from './spans';

export const ROW_PIXELS = 30;

const ROW = 'flex items-center gap-3 px-3 text-xs whitespace-nowrap';
const COLUMNS = {
  at: 'w-16 shrink-0 text-right tabular-nums text-muted @max-md:hidden',
  lane: 'w-20 shrink-0 truncate text-muted @max-md:hidden',
  span: 'min-w-0 flex-1 truncate',
  outcome: 'shrink-0 @2xl:w-52',
  length: 'w-16 shrink-0 text-right tabular-nums @max-md:hidden',
};

export function SpanHeadings({ racing }: { racing: boolean }) {
  const t = useT(messages);
  return (
    <div
      aria-hidden
      className={clsx(ROW, 'bg-canvas text-muted h-8 overflow-hidden border-y font-medium [scrollbar-gutter:stable]')}
    >
      {(['at', 'lane', 'span', 'outcome', 'length'] as const).map(
        (column) =>
          (racing || column !== 'lane') && (
            <span key={column} className={COLUMNS[column]}>
              {t(`column.${column}`)}
            </span>
          ),
      )}
      <span className="w-3" />
    </div>
  );
}

interface SpanRowProps {
  span: Span;
  lane: Lane;
  index: number;
  count: number;
  selected: boolean;
  onSelect: (span: Span) => void;
}

export const SpanRow = memo(function SpanRow({ span, lane, index, count, selected, onSelect }: SpanRowProps) {
  const t = useT(messages);
  const words = useWords();
  const format = useFormat();
  const critical = lane.critical.has(span.id) ? t('onCriticalPath') : undefined;
  return (
    <div
      id={`span-${index}`}
      role="option"
      aria-selected={selected}
      aria-posinset={index + 1}
      aria-setsize={count}
      onClick={() => onSelect(span)}
      style={{ top: index * ROW_PIXELS, height: ROW_PIXELS }}
      className={clsx(
        ROW,
        'border-line/60 absolute inset-x-0 cursor-pointer border-b',
        selected ? 'bg-sunken shadow-[inset_3px_0_var(--color-accent)]' : 'hover:bg-canvas',
      )}
    >
      <span className={COLUMNS.at}>{format.offset(span.start)}</span>
      {lane.title && <span className={COLUMNS.lane}>{lane.title}</span>}
      <span className={COLUMNS.span}>
        <span className="font-medium">{words.name(span)}</span>
        <span className={clsx('text-muted ml-2', span.kind !== 'message' && 'font-mono')}>{previewOf(span)}</span>
      </span>
      <span className={COLUMNS.outcome}>
        {span.kind === 'message' ? (
          <Badge>
            <MessageSquare aria-hidden />
            {words.status(span)}
          </Badge>
        ) : (
          <OutcomeBadge outcome={outcomeOf(span)}>{words.status(span)}</OutcomeBadge>
        )}
      </span>
      <span className={COLUMNS.length}>
        {'ended' in span && span.end !== undefined && format.duration(span.end - span.start)}
      </span>
      <span className="text-muted w-3 shrink-0" title={critical}>
        {critical && <Route role="img" aria-hidden={false} aria-label={critical} className="size-3" />}
      </span>
    </div>
  );
});
