'use client';
import { useQuery } from '@tanstack/react-query';
import { Wrench } from 'lucide-react';
import { useQueryState } from 'nuqs';
import { Advice } from '@/components/advice/advice';
import { useHref, useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { ButtonLink, Card, Empty, Input, Notice, Page, QueryState } from '@/components/ui';
import { Engines } from './engines';
import { messages } from './messages';
import { stateOf } from './state-badge';
import { ToolPanel } from './tool-panel';
import { ToolTable } from './tool-table';
import type { ToolList } from './types';

function NoTools() {
  const t = useT(messages);
  const href = useHref();
  const ways = (
    <>
      <ButtonLink variant="primary" href={href('/connectors')}>
        {t('addConnector')}
      </ButtonLink>
      <ButtonLink href={href('/access?tab=keys')}>{t('linkAgent')}</ButtonLink>
    </>
  );
  return (
    <Card>
      <Empty icon={Wrench} title={t('noTools')} action={ways}>
        {t('noToolsNext')}
      </Empty>
    </Card>
  );
}

function Tools(list: ToolList) {
  const t = useT(messages);
  const [opened, setOpened] = useQueryState('tool');
  const [search, setSearch] = useQueryState('search', { defaultValue: '', history: 'replace' });
  const words = search.trim().toLowerCase();
  const found = list.tools.filter(({ declared }) =>
    `${declared.name} ${declared.description}`.toLowerCase().includes(words),
  );
  const lapsed = list.tools.filter((tool) => stateOf(tool, false) === 'lapsed').map(({ declared }) => declared.name);
  const tool = list.tools.find(({ declared }) => declared.name === opened);
  const filter = (
    <Input
      type="search"
      aria-label={t('search')}
      placeholder={t('search')}
      value={search}
      onChange={(event) => void setSearch(event.target.value)}
    />
  );
  return (
    <>
      {lapsed.length > 0 && (
        <Notice tone="warning" title={t('lapsed', { tools: lapsed.join(', ') })}>
          {t('why.lapsed')}
        </Notice>
      )}
      <Card flush title={t('title')} description={t('figuresSpan')} actions={filter}>
        <ToolTable {...list} tools={found} onOpen={(name) => void setOpened(name)} />
      </Card>
      <Advice />
      <Engines {...list} />
      {tool && (
        <ToolPanel
          key={opened}
          tool={tool}
          version={list.version}
          stopped={list.stopped}
          onClose={() => void setOpened(null)}
        />
      )}
    </>
  );
}

export function ToolsScreen() {
  const t = useT(messages);
  const list = useQuery(useTRPC().tools.list.queryOptions({ projectId: useProject() }, { refetchInterval: 2000 }));
  const { tools = [], stopped } = list.data ?? {};
  const allowed = tools.filter(({ effective }) => effective.allowSpeculative).length;
  const answer = stopped ? t('answerStopped') : t('answer', { allowed, total: tools.length });
  return (
    <Page title={t('title')} question={t('question')} answer={tools.length > 0 && answer}>
      <QueryState query={list}>{(data) => (data.tools.length ? <Tools {...data} /> : <NoTools />)}</QueryState>
    </Page>
  );
}
