import { useQueryClient } from '@tanstack/react-query';
import { useProject } from '@/components/api';
import { useT } from '@/components/i18n';
import { Notice } from '@/components/ui';
import { DropZone } from './drop-zone';
import { messages } from './messages';
import { Progress } from './progress';
import type { Overview } from './types';
import { type Outcome, useUpload } from './use-upload';

function Receipt({ outcome }: { outcome: Outcome }) {
  const t = useT(messages);
  const { name } = outcome;
  if ('error' in outcome) {
    return (
      <Notice tone="danger" title={t('receipt.failed', { name })}>
        {outcome.error || t('receipt.noAnswer')}
      </Notice>
    );
  }
  const { added, known, tools, problemCount } = outcome.received;
  return (
    <Notice tone={problemCount ? 'warning' : added || !known ? 'commit' : 'accent'}>
      {added || known ? t('receipt.read', { name, added, known }) : t('receipt.tools', { name, tools })}{' '}
      {problemCount > 0 && t('receipt.problems', { count: problemCount })}
    </Notice>
  );
}

/** Takes files, says what became of each, and calls `onNews` if any brought something new. */
export function Intake({ overview, busy, onNews }: { overview: Overview; busy: boolean; onNews: () => void }) {
  const t = useT(messages);
  const queries = useQueryClient();
  const megabytes = overview.maxFileBytes / 2 ** 20;
  const { sending, outcomes, upload, cancel } = useUpload(useProject(), {
    maxBytes: overview.maxFileBytes,
    tooLarge: t('receipt.tooLarge', { megabytes }),
    onDone(done) {
      const received = done.flatMap((outcome) => ('received' in outcome ? outcome.received : []));
      const marksTools = overview.files.length > 0 && received.some(({ known }) => !known);
      if (marksTools || received.some(({ added }) => added)) onNews();
      else void queries.invalidateQueries();
    },
  });
  return (
    <>
      {sending ? (
        <Progress
          label={t(sending.share < 1 ? 'stage.reading' : 'stage.storing', { name: sending.name })}
          share={sending.share}
          onCancel={cancel}
        />
      ) : (
        !busy && <DropZone roomy={!overview.files.length} maxMegabytes={megabytes} onFiles={upload} />
      )}
      {outcomes.map((outcome, index) => (
        <Receipt key={index} outcome={outcome} />
      ))}
    </>
  );
}
