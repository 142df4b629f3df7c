import clsx from 'clsx';
import { colourOf, type Tone } from './tones';

interface MeterProps {
  /** From 0 to 1. */
  share: number | null;
  /** Makes it a progress bar. Without one it only decorates a figure written beside it. */
  label?: string;
  tone?: Tone;
  className?: string;
}

export function Meter({ share, label, tone = 'accent', className }: MeterProps) {
  const percent = Math.min(100, Math.max(0, (share ?? 0) * 100));
  return (
    <span
      {...(label && { role: 'progressbar', 'aria-label': label, 'aria-valuenow': Math.round(percent) })}
      className={clsx('bg-line block h-1.5 min-w-10 overflow-hidden rounded-full', className)}
    >
      <span className="block h-full rounded-full" style={{ width: `${percent}%`, background: colourOf(tone) }} />
    </span>
  );
}
