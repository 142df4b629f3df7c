import type { ReactNode } from 'react';
import { useT } from '@/components/i18n';
import { Button, Field, Input, Notice } from '@/components/ui';
import { messages } from './messages';

interface FormProps {
  submit: string;
  busy: boolean;
  error?: string;
  onSubmit: (valueOf: (name: string) => string) => void;
  children: ReactNode;
}

/** A short form of uncontrolled, named inputs, which password managers can fill. */
export function Form({ submit, busy, error, onSubmit, children }: FormProps) {
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => data.get(name) as string);
      }}
    >
      {children}
      {error && <Notice tone="danger">{error}</Notice>}
      <Button type="submit" variant="primary" busy={busy}>
        {submit}
      </Button>
    </form>
  );
}

export function NewPasswordField() {
  const t = useT(messages);
  return (
    <Field label={t('newPassword')} hint={t('passwordRule')}>
      <Input name="newPassword" type="password" autoComplete="new-password" required minLength={10} maxLength={128} />
    </Field>
  );
}
