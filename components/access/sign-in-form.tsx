import { useMutation } from '@tanstack/react-query';
import { useT } from '@/components/i18n';
import { CodeBlock, Field, Input } from '@/components/ui';
import { AuthRefusal, authRequest } from './auth-request';
import { Door } from './door';
import { Form } from './form';
import { messages } from './messages';
import { useMe } from './use-me';

export function SignInForm() {
  const t = useT(messages);
  const { data: me } = useMe();
  const signIn = useMutation({
    mutationFn: (body: { email: string; password: string }) => authRequest('sign-in/email', body),
    meta: { showsError: true },
  });
  const status = signIn.error instanceof AuthRefusal ? signIn.error.status : undefined;
  const error = status === 401 ? t('wrongPassword') : status === 429 ? t('tooManyAttempts') : signIn.error?.message;

  if (me?.needsAdmin) {
    return (
      <Door title={t('needsAdmin')} lead={t('needsAdminNext')}>
        <p className="text-muted text-xs">{t('lostLink')}</p>
        <CodeBlock text="npx --no-install forerun invite you@example.com" />
      </Door>
    );
  }
  return (
    <Door title={t('signIn')}>
      <Form
        submit={t('signIn')}
        busy={signIn.isPending}
        error={error}
        onSubmit={(valueOf) => signIn.mutate({ email: valueOf('email'), password: valueOf('password') })}
      >
        <Field label={t('email')}>
          <Input name="email" type="email" autoComplete="username" required autoFocus />
        </Field>
        <Field label={t('password')} hint={t('forgotten')}>
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </Form>
    </Door>
  );
}
