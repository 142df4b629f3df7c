import { MODEL_TOOL } from '@forerun/engine/events';
import { X } from 'lucide-react';
import Link from 'next/link';
import { memo } from 'react';
import { useHref } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, OutcomeBadge } from '@/components/ui';
import { missOf, outcomeOf, useWords } from '../describe';
import type { Lane } from '../lanes';
import type { Span } from '../spans';
import { Evidence } from './evidence';
import { messages } from './messages';
import { SpanFacts } from './span-facts';
import { Story } from './story';

const RELATIVES = ['servedBy', 'takenBy', 'parent', 'ruledOutBy'] as const;

interface InspectorProps {
  span: Span;
  lane: Lane;
  onSelect: (span: Span) => void;
  onClose: () => void;
}

/** Explains the selected span: beside the timeline, or below it on a narrow screen. */
export const Inspector = memo(function Inspector({ span, lane, onSelect, onClose }: InspectorProps) {
  const t = useT(messages);
  const words = useWords();
  const href = useHref();
  const relatives: Span & Partial<Record<(typeof RELATIVES)[number], Span>> = span;
  const tunable = (span.kind === 'skip' || (span.kind === 'call' && missOf(span))) && span.began.tool;
  return (
    <section
      aria-label={t('title')}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
      className="bg-surface z-20 flex flex-col border wrap-anywhere max-xl:fixed max-xl:inset-x-0 max-xl:bottom-0 max-xl:max-h-[45dvh] max-xl:shadow-[0_-4px_16px_rgb(0_0_0/0.1)] lg:max-xl:left-48 xl:sticky xl:top-16 xl:max-h-[calc(100dvh-5rem)] xl:w-84 xl:shrink-0 xl:rounded-lg xl:shadow-xs"
    >
      <div className="flex items-start gap-2 border-b py-2.5 pr-2 pl-4">
        <div className="flex min-w-0 flex-1 flex-col items-start gap-1">
          <h2 className="font-semibold">{words.name(span)}</h2>
          {span.kind !== 'message' && <OutcomeBadge outcome={outcomeOf(span)}>{words.status(span)}</OutcomeBadge>}
        </div>
        <Button variant="ghost" size="icon" icon={X} aria-label={t('close')} onClick={() => onClose()} />
      </div>
      <div
        key={span.id}
        tabIndex={0}
        role="group"
        aria-label={words.name(span)}
        className="flex flex-col gap-4 overflow-y-auto p-4 -outline-offset-2"
      >
        <Story span={span} />
        <SpanFacts span={span} lane={lane} />
        <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs empty:hidden">
          {RELATIVES.map((relation) => {
            const relative = relatives[relation];
            return (
              relative && (
                <button key={relation} type="button" className="link" onClick={() => onSelect(relative)}>
                  {t(`link.${relation}`)}
                </button>
              )
            );
          })}
          {tunable && tunable !== MODEL_TOOL && (
            <Link prefetch={false} className="link" href={href(`/tools?tool=${encodeURIComponent(tunable)}`)}>
              {t('link.settings')}
            </Link>
          )}
        </div>
        <Evidence span={span} sessionKey={lane.sessionKey} />
      </div>
    </section>
  );
});
