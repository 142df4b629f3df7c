import type { Outputs } from '@/components/api';
import { useT } from '@/components/i18n';
import { Badge } from '@/components/ui';
import { messages } from './messages';

export type SessionSummary = Outputs['sessions']['get'];

export function SessionBadges({ session: { status, control, importId, figures } }: { session: SessionSummary }) {
  const t = useT(messages);
  return (
    <>
      {status !== 'ended' && <Badge tone={status === 'live' ? 'accent' : 'warning'}>{t(`status.${status}`)}</Badge>}
      {control && <Badge>{t('control')}</Badge>}
      {figures.modelLaunches > 0 && <Badge tone="speculation">{t('runAhead')}</Badge>}
      {importId && <Badge>{t('imported')}</Badge>}
    </>
  );
}
