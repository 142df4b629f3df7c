import { Info } from 'lucide-react';
import * as Radix from 'radix-ui/tooltip';
import type { ReactElement, ReactNode } from 'react';
import { useT } from '@/components/i18n';
import { messages } from './messages';

export const TooltipProvider = Radix.Provider;

/** The child must take focus, so that the keyboard reaches the tip. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }) {
  return (
    <Radix.Root>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          sideOffset={6}
          collisionPadding={8}
          className="bg-ink text-canvas z-60 max-w-72 rounded-md px-2 py-1.5 text-xs shadow-md"
        >
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function Hint({ children }: { children: ReactNode }) {
  const t = useT(messages);
  return (
    <Tooltip content={children}>
      <button
        type="button"
        aria-label={t('about')}
        className="text-muted inline-grid size-6 place-items-center rounded"
      >
        <Info aria-hidden className="size-3" />
      </button>
    </Tooltip>
  );
}
