import * as Radix from 'radix-ui/switch';

interface SwitchProps {
  label: string;
  /** Keeps the label for screen readers only, as in a table's cell. */
  hideLabel?: boolean;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Switch({ label, hideLabel, checked, onChange, disabled }: SwitchProps) {
  return (
    <label className="relative inline-flex min-h-6 items-center gap-2 align-middle">
      <Radix.Root
        checked={checked}
        onCheckedChange={onChange}
        disabled={disabled}
        className="bg-edge data-[state=checked]:bg-accent h-4.5 w-8 shrink-0 rounded-full p-0.5 transition-colors disabled:opacity-40"
      >
        <Radix.Thumb className="data-[state=checked]:bg-on-accent block size-3.5 rounded-full bg-white shadow-xs transition-transform data-[state=checked]:translate-x-3.5" />
      </Radix.Root>
      <span className={hideLabel ? 'sr-only' : undefined}>{label}</span>
    </label>
  );
}
