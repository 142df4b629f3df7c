import type { Miss } from '@forerun/engine/events';
import type { ReactNode } from 'react';
import { outcomeMessages, useT } from '@/components/i18n';
import { colourOf, OUTCOME_ICONS, type Outcome, type Tone } from './tones';

export function Badge({ tone = 'muted', title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span
      title={title}
      style={{ color: colourOf(tone) }}
      className="inline-flex h-5 items-center gap-1 rounded bg-current/10 px-1.5 font-sans text-xs font-medium whitespace-nowrap [&_svg]:size-3"
    >
      {children}
    </span>
  );
}

export function OutcomeBadge({ outcome, children }: { outcome: Outcome; children?: ReactNode }) {
  const t = useT(outcomeMessages);
  const Icon = OUTCOME_ICONS[outcome];
  return (
    <Badge tone={outcome}>
      <Icon aria-hidden />
      {children ?? t(`outcome.${outcome}`)}
    </Badge>
  );
}

export function ReasonBadge({ reason, tone }: { reason: Miss['cause']; tone?: Tone }) {
  const t = useT(outcomeMessages);
  return (
    <Badge tone={tone} title={t(`why.${reason}`)}>
      {t(`reason.${reason}`)}
    </Badge>
  );
}
