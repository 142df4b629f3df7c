import type { ReactNode } from 'react';
import { colourOf, type Tone } from './tones';
import { Hint } from './tooltip';

/** A strip of headline figures, which wraps on a narrow screen. */
export function Stats({ children }: { children: ReactNode }) {
  return (
    <dl className="bg-surface grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] overflow-hidden rounded-lg border shadow-xs">
      {children}
    </dl>
  );
}

interface StatProps {
  label: ReactNode;
  value: ReactNode;
  /** A line under the figure: what it is made of, or how it changed. */
  detail?: ReactNode;
  /** The figure's definition. */
  hint?: string;
  tone?: Tone;
}

export function Stat({ label, value, detail, hint, tone }: StatProps) {
  return (
    <div className="px-4 py-3 shadow-[1px_0_var(--color-line),0_1px_var(--color-line)]">
      <dt className="text-muted flex h-5 items-center gap-0.5 text-xs font-medium">
        {label}
        {hint && <Hint>{hint}</Hint>}
      </dt>
      <dd className="text-2xl font-semibold tracking-tight tabular-nums" style={{ color: tone && colourOf(tone) }}>
        {value}
      </dd>
      {detail && <dd className="text-muted mt-0.5 text-xs">{detail}</dd>}
    </div>
  );
}
