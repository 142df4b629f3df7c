import { useMayOperate } from '@/components/access/use-me';
import { useT } from '@/components/i18n';
import { Button, Notice } from '@/components/ui';
import { messages } from './messages';

interface Edit {
  isDirty: boolean;
  busy: boolean;
  error?: string;
  discard: () => void;
}

/** The foot of a form, which stays in view while there is something to save. */
export function SaveBar({ edit }: { edit: Edit }) {
  const t = useT(messages);
  if (!useMayOperate()) return <p className="text-muted text-xs">{t('viewOnly')}</p>;
  return (
    <div
      className={`flex flex-col gap-2 ${edit.isDirty ? 'bg-surface sticky bottom-2 in-[[role=dialog]]:-bottom-3 rounded-lg border p-2 shadow-md' : ''}`}
    >
      {edit.error && (
        <Notice tone="danger">
          <p className="whitespace-pre-line">{edit.error}</p>
        </Notice>
      )}
      <div className="flex items-center gap-2">
        <Button type="submit" variant="primary" disabled={!edit.isDirty} busy={edit.busy}>
          {t('save')}
        </Button>
        {edit.isDirty && <Button onClick={edit.discard}>{t('discard')}</Button>}
      </div>
    </div>
  );
}
