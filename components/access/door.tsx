import type { ReactNode } from 'react';
import { useT } from '@/components/i18n';
import { Logo } from '@/components/shell/logo';
import { Preferences } from '@/components/shell/preferences';
import { ButtonLink, Card } from '@/components/ui';
import { messages } from './messages';
import { useMe } from './use-me';

/** The page that stands before the console. */
export function Door({ title, lead, children }: { title: string; lead?: ReactNode; children?: ReactNode }) {
  const t = useT(messages);
  const { data: me } = useMe();
  return (
    <main className="mx-auto flex w-full max-w-sm flex-col gap-4 px-4 pt-[12vh] pb-8">
      <title>{`${title} · Forerun`}</title>
      <div className="flex items-center justify-between">
        <Logo />
        <Preferences />
      </div>
      <Card>
        <div className="flex flex-col gap-4">
          <div>
            <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
            {lead && <p className="text-muted mt-1">{lead}</p>}
          </div>
          {children}
        </div>
      </Card>
      {me?.visitor && (
        <ButtonLink href="/" variant="ghost">
          {t('toDemo')}
        </ButtonLink>
      )}
    </main>
  );
}
