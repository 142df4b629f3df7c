import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import type { Span } from '../spans';
import { messages } from './messages';

/** What happened to a span and why, in sentences. */
export function Story({ span }: { span: Span }) {
  const t = useT(messages);
  const shared = useT(outcomeMessages);
  const format = useFormat();

  function sentences(): (string | false | undefined)[] {
    switch (span.kind) {
      case 'message':
        return [];
      case 'skip':
        return [shared(`why.${span.began.reason}`), span.began.detail];
      case 'think':
        return [t(span.ended?.failed ? 'story.thinkFailed' : span.servedBy ? 'story.thinkServed' : 'story.think')];
      case 'call':
        if (!span.began.readOnly) return [t('story.write')];
        if (span.ended?.miss) return [shared(`why.${span.ended.miss.cause}`)];
        return [t(span.servedBy ? 'story.callServed' : 'story.call')];
      case 'speculation': {
        const { began, ended } = span;
        const streamed = began.trigger === 'stream' && t('story.streamed');
        if (!ended) return [streamed || t(began.kind === 'model' ? 'story.openTurn' : 'story.open')];
        if (ended.type === 'speculation.committed')
          return [t(`story.${ended.how}`, { saved: format.duration(ended.savedMs) }), streamed];
        return [shared(`why.${ended.reason}`), began.kind === 'model' && t('story.flushed'), ended.detail];
      }
    }
  }

  return sentences()
    .filter(Boolean)
    .map((sentence, index) => (
      <p key={index} className={index > 0 ? 'text-muted -mt-2 text-xs' : undefined}>
        {sentence}
      </p>
    ));
}
