import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { createContext, use, useId, type ComponentProps, type ReactNode } from 'react';

const CONTROL =
  'min-w-0 rounded-md border border-edge/70 bg-surface px-2.5 text-ink placeholder:text-muted/80 disabled:opacity-60 aria-invalid:border-danger';

/** Ties the control inside a Field to its label, hint and error. */
const Labelled = createContext<{ id?: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>({});

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className="text-xs font-medium">
        {label}
      </label>
      <Labelled value={{ id, 'aria-describedby': noteId, 'aria-invalid': Boolean(error) }}>{children}</Labelled>
      {noteId && (
        <p
          id={noteId}
          role={error ? 'alert' : undefined}
          className={clsx('text-xs', error ? 'text-danger' : 'text-muted')}
        >
          {error || hint}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<'input'>) {
  return <input {...use(Labelled)} className={clsx(CONTROL, 'h-8', className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<'textarea'>) {
  return <textarea rows={4} {...use(Labelled)} className={clsx(CONTROL, 'py-1.5', className)} {...rest} />;
}

interface SelectProps<Value> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: string; disabled?: boolean }[];
}

/** The browser's own select: it types ahead, and suits a phone. Outside a Field, give it an `aria-label`. */
export function Select<Value extends string>({ onChange, options, className, ...rest }: SelectProps<Value>) {
  return (
    <span className={clsx('relative inline-flex min-w-0 items-center', className)}>
      <select
        {...use(Labelled)}
        className={clsx(CONTROL, 'h-8 w-full appearance-none truncate pr-7')}
        onChange={(event) => onChange(event.target.value as Value)}
        {...rest}
      >
        {options.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden className="text-muted pointer-events-none absolute right-2 size-3.5" />
    </span>
  );
}

type CheckboxProps = Omit<ComponentProps<'input'>, 'onChange'> & {
  label: ReactNode;
  onChange: (checked: boolean) => void;
};

export function Checkbox({ label, onChange, className, ...rest }: CheckboxProps) {
  return (
    <label className={clsx('inline-flex min-h-6 items-center gap-2', className)}>
      <input
        type="checkbox"
        className="size-4 shrink-0"
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      {label}
    </label>
  );
}
