import { Ban, Brain, Check, ArrowRightLeft, Pencil, X, Zap } from 'lucide-react';

/** Each outcome has an icon as well as a colour, since colour is never the only signal. */
export const OUTCOME_ICONS = {
  think: Brain,
  call: ArrowRightLeft,
  write: Pencil,
  speculation: Zap,
  commit: Check,
  discard: X,
  skip: Ban,
};

export type Outcome = keyof typeof OUTCOME_ICONS;
export type Tone = Outcome | 'accent' | 'danger' | 'warning' | 'muted';

/** A tone as a CSS colour that follows the theme. */
export const colourOf = (tone: Tone) => `var(--color-${tone})`;
