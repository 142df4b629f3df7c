'use client';
import { useT } from '@/components/i18n';
import { ButtonLink, ErrorState, Page } from '@/components/ui';
import { messages } from './messages';

export function NotFoundScreen() {
  const t = useT(messages);
  return (
    <main className="mx-auto max-w-md pt-24">
      <Page title={t('notFound')} question={t('notFound')} answer={t('notFoundNext')}>
        <ButtonLink href="/" variant="primary" className="self-start">
          {t('screens.demo')}
        </ButtonLink>
      </Page>
    </main>
  );
}

export function CrashScreen({ error, reset }: { error: Error; reset: () => void }) {
  const t = useT(messages);
  return (
    <Page title={t('crashed')} question={t('crashed')}>
      <ErrorState error={{ message: error.message }} onRetry={reset} />
    </Page>
  );
}
