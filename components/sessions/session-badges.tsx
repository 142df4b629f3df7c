import type { Outputs } from '@/components/api';
import { useT } from '@/components/i18n';
import { Badge } from '@/components/ui';
import { messages } from './messages';

export type SessionSummary = Outputs['sessions']['get'];

export function SessionBadges({ session: { status, control, importId } }: { session: SessionSummary }) {
  const t = useT(messages);
  return (
    <>
      {status !== 'ended' && <Badge tone={status === 'live' ? 'accent' : 'warning'}>{t(`status.${status}`)}</Badge>}
      {control && <Badge>{t('control')}</Badge>}
      {importId && <Badge>{t('imported')}</Badge>}
    </>
  );
}
