import clsx from 'clsx';
import { MessageSquare } from 'lucide-react';
import { useFormat } from '@/components/i18n';
import { colourOf, OUTCOME_ICONS } from '@/components/ui/tones';
import { outcomeOf, savedBy, useWords } from './describe';
import { boxOf, styleOf, type Bar, type View } from './geometry';

/** In pixels. */
const ROOM = { gap: 14, icon: 20, letter: 6.2, shortText: 60, nameInside: 96, nameAndFigure: 190 };

interface SpanBarProps {
  bar: Bar;
  view: View;
  /** The plot's width. */
  pixels: number;
  /** When the next bar of the row starts. */
  freeUntil: number;
  dimmed: boolean;
  label: string;
  onClick: () => void;
}

/** A speculation is filled while it works, and hollow while its result waits to be asked for. */
export function SpanBar({ bar, view, pixels, freeUntil, dimmed, label, onClick }: SpanBarProps) {
  const { span, start, end, count } = bar;
  const box = boxOf(start, end, view);
  const inside = box.width * pixels;
  const gap = boxOf(end, freeUntil, view).width * pixels;
  const outcome = count > 1 ? 'skip' : outcomeOf(span);
  const early = span.kind === 'speculation';
  const slim = inside < ROOM.icon;
  const captioned = count === 1 && (!slim || gap > ROOM.gap);
  const instant = captioned && (span.kind === 'skip' || span.kind === 'message');
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={captioned ? undefined : label}
      title={label}
      onClick={onClick}
      style={{ ...styleOf(box), color: colourOf(outcome) }}
      className={clsx(
        'absolute top-0.5 h-5 rounded-sm hover:ring-1',
        captioned && 'flex items-center gap-1 text-[11px] whitespace-nowrap tabular-nums',
        instant ? 'min-w-3' : slim ? 'min-w-1 bg-current/75' : 'border border-current/55 px-[3px]',
        early && outcome !== 'commit' && 'border-dashed',
        dimmed && 'opacity-35 **:data-words:hidden',
      )}
    >
      {!slim && (
        <span
          style={{ width: `${(early ? boxOf(start, span.readyAt ?? end, view).width / box.width : 1) * 100}%` }}
          className={clsx('absolute inset-y-0 left-0 bg-current/15', early && outcome === 'commit' && 'hatched')}
        />
      )}
      {captioned && <Caption {...{ bar, label, inside, instant }} gap={gap - (instant ? 20 : 12)} />}
    </button>
  );
}

/** A bar's icon and name: inside it where they fit, and otherwise in the gap after it. */
function Caption({
  bar: { span, start, end },
  label,
  inside,
  gap,
  instant,
}: {
  bar: Bar;
  label: string;
  inside: number;
  gap: number;
  instant: boolean;
}) {
  const words = useWords();
  const format = useFormat();
  const Icon = span.kind === 'message' ? MessageSquare : OUTCOME_ICONS[outcomeOf(span)];
  const icon = <Icon aria-hidden className="size-3 shrink-0" />;
  const iconInside = instant || inside >= ROOM.icon;
  // A model's turns are all alike, and their track names them, so they show their length.
  const turn = span.kind === 'think' || (span.kind === 'speculation' && span.began.kind === 'model');
  const name = turn ? format.duration(end - start) : words.caption(span);
  const text = (
    <span data-words aria-hidden={label.includes(name)} className="text-ink relative truncate">
      {name}
    </span>
  );
  const fits = inside > ROOM.icon + name.length * ROOM.letter;
  const outside = !turn && !fits && inside < ROOM.nameInside && gap > Math.max(inside - ROOM.icon, 12);
  const saved = savedBy(span);
  return (
    <>
      {/* Not `aria-label`: the bar's name must hold its visible words too, for people who speak them to click. */}
      <span className="sr-only">{label}</span>
      {iconInside && icon}
      {!outside && (fits || inside > ROOM.shortText) && text}
      {!turn && fits && inside > ROOM.nameAndFigure && (
        <span data-words className="text-ink relative ml-auto">
          {format.duration(saved === undefined ? end - start : -saved)}
        </span>
      )}
      {outside && (
        <span style={{ maxWidth: gap }} className="absolute left-full ml-1 flex items-center gap-0.5">
          {!iconInside && icon}
          {gap > ROOM.shortText - (iconInside ? ROOM.icon : 0) && text}
        </span>
      )}
    </>
  );
}
