import clsx from 'clsx';
import { MessageSquare } from 'lucide-react';
import type { Format } from '@/components/i18n';
import { colourOf, OUTCOME_ICONS } from '@/components/ui/tones';
import { outcomeOf, savedBy, type Words } from './describe';
import { boxOf, styleOf, type Bar, type View } from './geometry';

/** Pixels that a bar needs for its icon, for each letter, for text worth cutting short, and for a name with a figure. */
const ROOM = { icon: 20, letter: 6.2, text: 60, figure: 190 };

interface SpanBarProps {
  bar: Bar;
  view: View;
  /** The plot's width. */
  pixels: number;
  /** When the next bar of the row starts. A name that does not fit inside is written in the gap. */
  freeUntil: number;
  dimmed: boolean;
  label: string;
  words: Words;
  format: Format;
  onClick: () => void;
}

/** A speculation is filled while it works, and hollow while its result waits to be asked for. */
export function SpanBar({ bar, view, pixels, freeUntil, dimmed, label, words, format, onClick }: SpanBarProps) {
  const { span, start, end, count } = bar;
  const box = boxOf(start, end, view);
  const inside = box.width * pixels;
  const gap = boxOf(end, freeUntil, view).width * pixels - 10;
  const outcome = outcomeOf(span);
  const Icon = span.kind === 'message' ? MessageSquare : OUTCOME_ICONS[outcome];
  const icon = <Icon aria-hidden className="size-3 shrink-0" />;
  const early = span.kind === 'speculation';
  const worked = early && inside > 0 ? boxOf(start, span.readyAt ?? end, view).width / box.width : 1;
  const saved = savedBy(span);
  const figure = format.duration(saved === undefined ? end - start : -saved);
  // A model's turns are all alike, and their track names them, so they show their length.
  const turn = span.kind === 'think' || (early && span.began.kind === 'model');
  const instant = (span.kind === 'skip' || span.kind === 'message') && gap > 4;
  const slim = inside < ROOM.icon;
  const name = turn ? format.duration(end - start) : words.caption(span);
  const fits = inside > ROOM.icon + name.length * ROOM.letter;
  const outside = !turn && !fits && count === 1 && gap > Math.max(inside - ROOM.icon, 4);
  const text = !dimmed && <span className="text-ink relative truncate">{name}</span>;

  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={label}
      title={label}
      onClick={onClick}
      style={{ ...styleOf(box), color: colourOf(outcome) }}
      className={clsx(
        'absolute top-0.5 flex h-5 items-center gap-1 rounded-sm text-[11px] whitespace-nowrap tabular-nums hover:ring-1',
        instant ? 'min-w-3' : slim ? 'min-w-1 bg-current/75' : 'border border-current/55 px-[3px]',
        early && outcome !== 'commit' && 'border-dashed',
        dimmed && 'opacity-20',
      )}
    >
      {!slim && (
        <span
          style={{ width: `${worked * 100}%` }}
          className={clsx('absolute inset-y-0 left-0 bg-current/15', early && outcome === 'commit' && 'hatched')}
        />
      )}
      {(instant || !slim) && icon}
      {!outside && (fits || inside > ROOM.text) && text}
      {!turn && !dimmed && fits && inside > ROOM.figure && <span className="text-ink relative ml-auto">{figure}</span>}
      {outside && (
        <span
          style={{ maxWidth: gap - (instant ? 10 : 2) }}
          className="absolute left-full ml-1 flex items-center gap-0.5"
        >
          {slim && !instant && gap > 12 && icon}
          {gap > ROOM.text - (slim ? 0 : ROOM.icon) && text}
        </span>
      )}
    </button>
  );
}
