'use client';
import { useMutation } from '@tanstack/react-query';
import { CircleUser, KeyRound, LogIn, LogOut } from 'lucide-react';
import { useState } from 'react';
import { useT } from '@/components/i18n';
import { Button, ButtonLink, Dialog, Field, Input, Menu, toast } from '@/components/ui';
import { authRequest } from './auth-request';
import { Form, NewPasswordField } from './form';
import { messages } from './messages';
import { useMe } from './use-me';

function PasswordForm({ onDone }: { onDone: () => void }) {
  const t = useT(messages);
  const change = useMutation({
    mutationFn: (passwords: object) => authRequest('change-password', { ...passwords, revokeOtherSessions: true }),
    meta: { showsError: true },
    onSuccess() {
      toast(t('passwordChanged'));
      onDone();
    },
  });
  return (
    <Form
      submit={t('changePassword')}
      busy={change.isPending}
      error={change.error?.message}
      onSubmit={(valueOf) =>
        change.mutate({ currentPassword: valueOf('password'), newPassword: valueOf('newPassword') })
      }
    >
      <Field label={t('currentPassword')}>
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      <NewPasswordField />
    </Form>
  );
}

export function AccountMenu() {
  const t = useT(messages);
  const user = useMe().data?.user;
  const [changing, setChanging] = useState(false);
  // A new page load, so that nothing the user saw stays in memory.
  const signOut = useMutation({ mutationFn: () => authRequest('sign-out'), onSuccess: () => location.assign('/') });
  if (!user) {
    return (
      <ButtonLink href="/sign-in" size="sm" icon={LogIn}>
        {t('signIn')}
      </ButtonLink>
    );
  }
  return (
    <>
      <Menu
        heading={`${user.email} · ${t(`roles.${user.role}`)}`}
        items={[
          { label: t('changePassword'), icon: KeyRound, onSelect: () => setChanging(true) },
          { label: t('signOut'), icon: LogOut, onSelect: () => signOut.mutate() },
        ]}
        trigger={
          <Button variant="ghost" size="sm" icon={CircleUser}>
            <span className="max-w-32 truncate">{user.name}</span>
          </Button>
        }
      />
      <Dialog open={changing} onClose={() => setChanging(false)} title={t('changePassword')}>
        <PasswordForm onDone={() => setChanging(false)} />
      </Dialog>
    </>
  );
}
