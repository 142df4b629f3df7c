import type { ReactNode } from 'react';
import { AccountMenu } from '@/components/access/account-menu';
import { SignInGate } from '@/components/access/sign-in-gate';
import { StopSwitch } from '@/components/policy/stop-switch';
import { Shell } from '@/components/shell/shell';

export default function ConsoleLayout({ children }: { children: ReactNode }) {
  return (
    <SignInGate>
      <Shell stopSwitch={<StopSwitch />} account={<AccountMenu />}>
        {children}
      </Shell>
    </SignInGate>
  );
}
