'use client';
import { useRouter } from 'next/navigation';
import { useEffect, useSyncExternalStore } from 'react';
import { InvitationForm } from './invitation-form';
import { SignInForm } from './sign-in-form';
import { useMe } from './use-me';

function onHashChange(notify: () => void) {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

export function SignInScreen() {
  const router = useRouter();
  const token = useSyncExternalStore(onHashChange, () => new URLSearchParams(location.hash.slice(1)).get('invitation'));
  const { data: me, isPending } = useMe();
  const isDone = Boolean(me?.user) && !token;
  useEffect(() => {
    if (isDone) router.replace('/');
  }, [isDone, router]);
  if (token) return <InvitationForm token={token} />;
  return isPending || isDone ? null : <SignInForm />;
}
