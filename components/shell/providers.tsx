'use client';
import { ThemeProvider } from 'next-themes';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { useSyncExternalStore, type ReactNode } from 'react';
import { ApiProvider } from '@/components/api/client';
import { PreferencesProvider } from '@/components/i18n/provider';
import { Toaster } from '@/components/ui/toast';
import { TooltipProvider } from '@/components/ui/tooltip';

const never = () => () => {};

/** Pages are static files, and all that they show depends on the URL and the reader, so they render in the browser. */
export function Providers({ children }: { children: ReactNode }) {
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return (
    <ThemeProvider attribute="class" storageKey="forerun.theme" disableTransitionOnChange>
      {inBrowser && (
        <NuqsAdapter defaultOptions={{ history: 'push' }}>
          <PreferencesProvider>
            <ApiProvider>
              <TooltipProvider delayDuration={250}>{children}</TooltipProvider>
              <Toaster />
            </ApiProvider>
          </PreferencesProvider>
        </NuqsAdapter>
      )}
    </ThemeProvider>
  );
}
