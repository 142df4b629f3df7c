'use client';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { DEMO_PROJECT, useProject } from '@/components/api/project';
import { SignInForm } from './sign-in-form';
import { useMe } from './use-me';

const NEEDS_ACCOUNT = ['/imports', '/connectors', '/access'];

/** Shows the sign-in form in place, so that a shared link still leads where it pointed. */
export function SignInGate({ children }: { children: ReactNode }) {
  const { data: me, errorUpdateCount } = useMe();
  const inDemo = useProject() === DEMO_PROJECT;
  const isOpen = !NEEDS_ACCOUNT.includes(usePathname());
  // If the server does not answer, the shell says so.
  if (!me) return errorUpdateCount ? children : null;
  return me.user || (me.visitor && inDemo && isOpen) ? children : <SignInForm />;
}
