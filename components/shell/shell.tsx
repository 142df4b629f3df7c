'use client';
import clsx from 'clsx';
import { Menu, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useProject } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button } from '@/components/ui';
import { HealthBanner } from './health-banner';
import { Logo } from './logo';
import { messages } from './messages';
import { Navigation } from './navigation';
import { Preferences } from './preferences';
import { ProjectSwitcher } from './project-switcher';

export function Shell({ stopSwitch, account, children }: Record<'stopSwitch' | 'account' | 'children', ReactNode>) {
  const t = useT(messages);
  const projectId = useProject();
  const [menuOpen, setMenuOpen] = useState(false);
  return (
    <div className="lg:pl-48">
      <a href="#content" className="bg-surface fixed top-2 left-2 z-50 rounded-md border px-3 py-2 not-focus:sr-only">
        {t('skip')}
      </a>
      <aside className="bg-surface flex flex-col border-b lg:fixed lg:inset-y-0 lg:left-0 lg:w-48 lg:border-r lg:border-b-0">
        <div className="flex h-12 shrink-0 items-center justify-between px-4">
          <Logo />
          <Button
            variant="ghost"
            size="icon"
            icon={menuOpen ? X : Menu}
            aria-label={t('menu')}
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
            className="lg:hidden"
          />
        </div>
        <div className={clsx('flex-1 overflow-y-auto p-2', !menuOpen && 'max-lg:hidden')}>
          <Navigation onNavigate={() => setMenuOpen(false)} />
        </div>
      </aside>
      <header className="bg-surface top-0 z-30 flex min-h-12 flex-wrap items-center gap-x-4 gap-y-1 border-b px-4 py-1.5 lg:sticky lg:px-6">
        <ProjectSwitcher />
        {stopSwitch}
        <div className="flex flex-1 items-center justify-between gap-2 sm:justify-end">
          <Preferences />
          {account}
        </div>
      </header>
      {/* The key drops a half-edited form when the project changes, so that it cannot be saved to the wrong one. */}
      <main id="content" key={projectId}>
        <HealthBanner />
        {children}
      </main>
    </div>
  );
}
