import { useMutation, useQuery } from '@tanstack/react-query';
import { useTRPC, useTRPCClient } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, Field, Input, Loading } from '@/components/ui';
import { Door } from './door';
import { Form, NewPasswordField } from './form';
import { messages } from './messages';

export function InvitationForm({ token }: { token: string }) {
  const t = useT(messages);
  const client = useTRPCClient();
  const { data: invitation, error } = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => client.access.openInvitation.mutate({ token }),
    staleTime: 'static',
  });
  const accept = useMutation(
    useTRPC().access.acceptInvitation.mutationOptions({
      meta: { showsError: true },
      onSuccess: () => location.replace('/'),
    }),
  );

  if (!invitation) {
    return (
      <Door title={t(error ? 'badLink' : 'signIn')} lead={error?.message}>
        {error ? <Button onClick={() => location.replace('/sign-in')}>{t('signIn')}</Button> : <Loading />}
      </Door>
    );
  }
  const kind = invitation.name ? 'reset' : invitation.email ? 'join' : 'first';
  return (
    <Door title={t(`accept.${kind}.title`)} lead={t(`accept.${kind}.lead`, { role: t(`roles.${invitation.role}`) })}>
      <Form
        submit={t(kind === 'reset' ? 'setPassword' : 'createAccount')}
        busy={accept.isPending || accept.isSuccess}
        error={accept.error?.message}
        onSubmit={(valueOf) =>
          accept.mutate({ token, name: valueOf('name'), email: valueOf('email'), password: valueOf('newPassword') })
        }
      >
        <Field label={t('name')}>
          <Input name="name" autoComplete="name" required maxLength={100} defaultValue={invitation.name} autoFocus />
        </Field>
        <Field label={t('email')}>
          <Input
            name="email"
            type="email"
            autoComplete="username"
            required
            readOnly={kind !== 'first'}
            defaultValue={invitation.email ?? ''}
          />
        </Field>
        <NewPasswordField />
      </Form>
    </Door>
  );
}
