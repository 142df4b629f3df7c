'use client';
import { useQueryState } from 'nuqs';
import { useT } from '@/components/i18n';
import { Card, Page } from '@/components/ui';
import { Filters } from './filters';
import { messages } from './messages';
import { SessionList } from './session-list';
import { SessionView } from './session-view';

export function SessionsScreen() {
  const t = useT(messages);
  const [sessionKey] = useQueryState('session');
  if (sessionKey) return <SessionView key={sessionKey} sessionKey={sessionKey} />;
  return (
    <Page title={t('title')} question={t('question')} answer={t('answer')}>
      <Filters />
      <Card flush>
        <SessionList />
      </Card>
    </Page>
  );
}
