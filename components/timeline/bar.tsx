import clsx from 'clsx';
import type { Format } from '@/components/i18n';
import { colourOf, OUTCOME_ICONS } from '@/components/ui/tones';
import { outcomeOf, savedBy, type Words } from './describe';
import { boxOf, styleOf, type Bar, type View } from './geometry';

/** Shares of the view that a bar needs before an icon, a name and a figure fit on it. */
const ROOM = { icon: 0.016, name: 0.04, figure: 0.16 };

interface SpanBarProps {
  bar: Bar;
  view: View;
  dimmed: boolean;
  label: string;
  words: Words;
  format: Format;
  onClick: () => void;
}

/** A speculation is filled while it works, and hollow while its result waits to be asked for. */
export function SpanBar({ bar, view, dimmed, label, words, format, onClick }: SpanBarProps) {
  const { span, start, end, count } = bar;
  const box = boxOf(start, end, view);
  const outcome = count > 1 ? 'skip' : outcomeOf(span);
  const Icon = OUTCOME_ICONS[outcome];
  const early = span.kind === 'speculation' && count === 1;
  const worked = early && box.width > 0 ? boxOf(start, Math.min(span.readyAt ?? end, end), view).width / box.width : 1;
  const saved = savedBy(span);
  const small = box.width < ROOM.icon;
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={label}
      title={label}
      onClick={onClick}
      style={{ ...styleOf(box), color: colourOf(outcome) }}
      className={clsx(
        'absolute top-0.5 flex h-5 min-w-1.5 items-center overflow-hidden rounded-sm text-[11px] font-medium whitespace-nowrap hover:ring-1',
        small ? 'z-1 bg-current/75' : 'gap-1 border border-current/55 px-1',
        early && outcome !== 'commit' && 'border-dashed',
        dimmed && 'opacity-20',
      )}
    >
      {!small && (
        <>
          <span
            style={{ width: `${worked * 100}%` }}
            className={clsx('absolute inset-y-0 left-0 bg-current/15', early && outcome === 'commit' && 'hatched')}
          />
          <Icon aria-hidden className="size-3 shrink-0" />
          {box.width > ROOM.name && !dimmed && <span className="text-ink relative truncate">{words.name(span)}</span>}
          {box.width > ROOM.figure && !dimmed && (
            <span className="text-ink relative ml-auto font-normal tabular-nums">
              {format.duration(saved === undefined ? end - start : -saved)}
            </span>
          )}
        </>
      )}
    </button>
  );
}
