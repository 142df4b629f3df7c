import * as Radix from 'radix-ui/radio-group';
import type { ReactNode } from 'react';

interface SegmentedProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: ReactNode }[];
  disabled?: boolean;
}

/** A choice among a few short options, all in view. */
export function Segmented<Value extends string>({ label, value, onChange, options, disabled }: SegmentedProps<Value>) {
  return (
    <Radix.Root
      aria-label={label}
      value={value}
      disabled={disabled}
      onValueChange={(next) => onChange(next as Value)}
      className="bg-sunken inline-flex min-h-8 flex-wrap rounded-md border p-0.5"
    >
      {options.map((option) => (
        <Radix.Item
          key={option.value}
          value={option.value}
          className="text-muted hover:text-ink aria-checked:bg-surface aria-checked:text-ink dark:aria-checked:bg-edge/60 h-6.5 grow rounded px-2.5 text-xs font-medium whitespace-nowrap disabled:opacity-60 aria-checked:shadow-xs"
        >
          {option.label}
        </Radix.Item>
      ))}
    </Radix.Root>
  );
}
