'use client';
import { useQuery } from '@tanstack/react-query';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { Page, QueryState, Tabs } from '@/components/ui';
import { FileActions } from './file-actions';
import { History } from './history';
import { messages } from './messages';
import { Rules } from './rules';
import { Privacy, ProjectSettings } from './settings';

const TABS = ['settings', 'rules', 'privacy', 'history'] as const;
const CONTENT = { settings: ProjectSettings, rules: Rules, privacy: Privacy, history: History };

export function PolicyScreen() {
  const t = useT(messages);
  const [tab, setTab] = useQueryState('tab', parseAsStringLiteral(TABS).withDefault('settings'));
  const policy = useQuery(useTRPC().policy.get.queryOptions({ projectId: useProject() }, { refetchInterval: 5000 }));
  return (
    <Page
      title={t('title')}
      question={t('question')}
      answer={policy.data && t('answer', { version: policy.data.version })}
      actions={policy.data && <FileActions {...policy.data} />}
    >
      <QueryState query={policy}>
        {(stored) => (
          <Tabs
            label={t('title')}
            value={tab}
            onChange={(next) => void setTab(next)}
            tabs={TABS.map((value) => {
              const Content = CONTENT[value];
              return { value, label: t(`tabs.${value}`), content: <Content {...stored} /> };
            })}
          />
        )}
      </QueryState>
    </Page>
  );
}
