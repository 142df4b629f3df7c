import type { ReactNode } from 'react';
import { useT } from '@/components/i18n';
import { Button, Dialog } from '@/components/ui';
import { messages } from './messages';

interface ConfirmProps {
  title: string;
  description?: string;
  action: string;
  variant?: 'danger' | 'primary';
  shape?: 'narrow' | 'wide';
  busy: boolean;
  disabled?: boolean;
  onConfirm: () => void;
  onClose: () => void;
  children?: ReactNode;
}

export function Confirm({ action, variant = 'danger', busy, disabled, onConfirm, ...dialog }: ConfirmProps) {
  const t = useT(messages);
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{t('cancel')}</Button>
      <Button variant={variant} busy={busy} disabled={disabled} onClick={onConfirm}>
        {action}
      </Button>
    </>
  );
  return <Dialog open footer={footer} {...dialog} />;
}
