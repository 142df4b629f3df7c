import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import './globals.css';

export const metadata = { icons: '/icon.svg' };

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    // The theme's script sets a class here before React starts.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
