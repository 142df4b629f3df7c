'use client';
import { Lock } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useT } from '@/components/i18n';
import { Card, Empty, Page, Tabs } from '@/components/ui';
import { Changes } from './changes';
import { Keys } from './keys';
import { messages } from './messages';
import { People } from './people';
import { Projects } from './projects';
import { useMe } from './use-me';

const TABS = ['people', 'keys', 'projects', 'log'] as const;
const CONTENT = { people: <People />, keys: <Keys />, projects: <Projects />, log: <Changes /> };

export function AccessScreen() {
  const t = useT(messages);
  const [tab, setTab] = useQueryState('tab', parseAsStringLiteral(TABS).withDefault('people'));
  const isAdmin = useMe().data?.user?.role === 'admin';
  const tabs = TABS.map((value) => ({ value, label: t(`tabs.${value}`), content: CONTENT[value] }));
  return (
    <Page title={t('title')} question={t('question')} answer={t('answer')}>
      {isAdmin ? (
        <Tabs label={t('title')} value={tab} onChange={(next) => void setTab(next)} tabs={tabs} />
      ) : (
        <Card>
          <Empty icon={Lock} title={t('adminsOnly')}>
            {t('adminsOnlyNext')}
          </Empty>
        </Card>
      )}
    </Page>
  );
}
