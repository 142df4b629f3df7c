import { MODEL_TOOL } from '@forerun/engine/events';
import { useMemo } from 'react';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import type { Outcome } from '@/components/ui';
import { readable } from '@/components/ui/readable';
import { messages } from './messages';
import type { Span } from './spans';

export function outcomeOf(span: Span): Outcome {
  switch (span.kind) {
    case 'speculation':
      return !span.ended ? 'speculation' : span.ended.type === 'speculation.committed' ? 'commit' : 'discard';
    case 'call':
      return span.servedBy ? 'commit' : span.began.readOnly ? 'call' : 'write';
    case 'think':
      return span.servedBy ? 'commit' : 'think';
    case 'skip':
      return 'skip';
    case 'message':
      return 'think';
  }
}

export const missOf = (span: Span) => (span.kind === 'call' ? span.ended?.miss : undefined);

export const savedBy = (span: Span) =>
  span.kind === 'speculation' && span.ended?.type === 'speculation.committed' ? span.ended.savedMs : undefined;

const PREVIEW_CHARACTERS = 160;

/** A line of a span's arguments or text. */
export function previewOf(span: Span): string {
  if (span.kind === 'think') return '';
  if (span.kind === 'message') return (span.began.text ?? span.began.clipped?.text ?? '').slice(0, PREVIEW_CHARACTERS);
  const { args, clipped } = span.began;
  return readable(clipped?.args ?? args ?? '', 0).slice(0, PREVIEW_CHARACTERS);
}

/** A span in words: its name, and what became of it. */
export function useWords() {
  const t = useT(messages);
  const shared = useT(outcomeMessages);
  const format = useFormat();
  return useMemo(() => {
    function name(span: Span) {
      if (span.kind === 'message') return t(`name.${span.began.role}`);
      if (span.kind === 'think') return t('name.think');
      return span.kind !== 'call' && span.began.tool === MODEL_TOOL ? t('name.earlyTurn') : span.began.tool;
    }
    function status(span: Span) {
      if (span.kind === 'message') return t('status.message');
      if (span.kind === 'skip') return t('status.skipped', { reason: shared(`reason.${span.began.reason}`) });
      if (span.kind === 'speculation') {
        if (!span.ended) return t(span.readyAt === undefined ? 'status.inFlight' : 'status.ready');
        if (span.ended.type === 'speculation.committed')
          return t('status.committed', { saved: format.duration(span.ended.savedMs) });
        return t(span.began.kind === 'model' ? 'status.flushed' : 'status.discarded', {
          reason: shared(`reason.${span.ended.reason}`),
        });
      }
      if (span.servedBy) return t('status.served');
      if (span.kind === 'call' ? span.ended?.error !== undefined : span.ended?.failed) return t('status.failed');
      const miss = missOf(span);
      return miss
        ? t('status.missed', { reason: shared(`reason.${miss.cause}`) })
        : shared(`outcome.${outcomeOf(span)}`);
    }
    // Most skips are merely unlikely. Any other reason is news, so it goes first.
    const caption = (span: Span) =>
      span.kind === 'skip' && span.began.reason !== 'under-threshold'
        ? `${shared(`reason.${span.began.reason}`)} · ${name(span)}`
        : name(span);
    return { name, caption, status };
  }, [t, shared, format]);
}
