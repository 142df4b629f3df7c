import { useFormat, useT } from '@/components/i18n';
import { Button, Meter } from '@/components/ui';
import { messages } from './messages';

export function Progress({ label, share, onCancel }: { label: string; share: number; onCancel?: () => void }) {
  const t = useT(messages);
  const format = useFormat();
  return (
    <div className="bg-surface flex items-center gap-4 rounded-lg border px-4 py-3 shadow-xs">
      <div className="min-w-0 flex-1">
        <div className="mb-1.5 flex justify-between gap-3">
          <span role="status" className="truncate font-medium">
            {label}
          </span>
          <span className="text-muted tabular-nums">{format.percent(Math.floor(share * 100) / 100)}</span>
        </div>
        <Meter share={share} label={label} />
      </div>
      {onCancel && <Button onClick={onCancel}>{t('cancel')}</Button>}
    </div>
  );
}
