import * as Radix from 'radix-ui/tabs';
import type { ReactNode } from 'react';

interface TabsProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  tabs: readonly { value: Value; label: ReactNode; content: ReactNode }[];
}

export function Tabs<Value extends string>({ label, value, onChange, tabs }: TabsProps<Value>) {
  return (
    <Radix.Root value={value} onValueChange={(next) => onChange(next as Value)} className="min-w-0">
      <Radix.List aria-label={label} className="flex flex-wrap gap-x-5 border-b">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink -mb-px h-9 border-b-2 border-transparent font-medium"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.value} value={tab.value} className="mt-4 flex flex-col gap-4">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
