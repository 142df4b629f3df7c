import clsx from 'clsx';
import { X } from 'lucide-react';
import * as Radix from 'radix-ui/dialog';
import { useRef, type ReactNode } from 'react';
import { useT } from '@/components/i18n';
import { Button } from './button';
import { messages } from './messages';

const CENTRED = 'top-1/2 left-1/2 max-h-[88dvh] w-[calc(100vw-2rem)] -translate-1/2 rounded-xl border';
const SHAPES = {
  narrow: `${CENTRED} max-w-md`,
  wide: `${CENTRED} max-w-3xl`,
  side: 'inset-y-0 right-0 w-full max-w-xl border-l',
};

interface DialogProps {
  open: boolean;
  onClose: () => void;
  title: ReactNode;
  description?: ReactNode;
  shape?: keyof typeof SHAPES;
  footer?: ReactNode;
  children?: ReactNode;
}

export function Dialog({ open, onClose, title, description, shape = 'narrow', footer, children }: DialogProps) {
  const t = useT(messages);
  // Radix returns focus only to a trigger of its own, and these dialogs are opened by state.
  const opener = useRef<HTMLElement>(null);
  return (
    <Radix.Root open={open} onOpenChange={(next) => !next && onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-black/40" />
        <Radix.Content
          {...(!description && { 'aria-describedby': undefined })}
          onOpenAutoFocus={(event) => {
            opener.current = document.activeElement as HTMLElement;
            if (shape !== 'side') return;
            // A side panel opens to be read: a stray Enter must not press its first button.
            event.preventDefault();
            (event.currentTarget as HTMLElement).focus();
          }}
          onCloseAutoFocus={() => opener.current?.focus()}
          className={clsx('bg-surface fixed z-50 flex flex-col shadow-2xl outline-none', SHAPES[shape])}
        >
          <div className="border-b py-4 pr-12 pl-5">
            <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            {description && <Radix.Description className="text-muted mt-0.5">{description}</Radix.Description>}
          </div>
          {children && <div className="flex flex-1 flex-col gap-4 overflow-y-auto p-5 *:shrink-0">{children}</div>}
          {footer && (
            <div className={clsx('flex flex-wrap justify-end gap-2 px-5 py-3', children && 'border-t')}>{footer}</div>
          )}
          <Radix.Close asChild>
            <Button variant="ghost" size="icon" icon={X} aria-label={t('close')} className="absolute top-3.5 right-3" />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
