import type { LucideIcon } from 'lucide-react';
import * as Radix from 'radix-ui/dropdown-menu';
import type { ReactElement, ReactNode } from 'react';

interface MenuProps {
  /** A Button. */
  trigger: ReactElement;
  heading?: ReactNode;
  items: { label: string; icon?: LucideIcon; onSelect: () => void }[];
}

export function Menu({ trigger, heading, items }: MenuProps) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content align="end" sideOffset={6} className="bg-surface z-50 min-w-44 rounded-lg border p-1 shadow-lg">
          {heading && <Radix.Label className="text-muted px-2 py-1.5 text-xs">{heading}</Radix.Label>}
          {items.map(({ label, icon: Icon, onSelect }) => (
            <Radix.Item
              key={label}
              onSelect={onSelect}
              className="data-highlighted:bg-sunken flex h-8 cursor-pointer items-center gap-2 rounded px-2 outline-none"
            >
              {Icon && <Icon aria-hidden className="text-muted size-3.5" />}
              {label}
            </Radix.Item>
          ))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
