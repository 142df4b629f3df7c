'use client';
import { useQuery } from '@tanstack/react-query';
import { Cable, Plus } from 'lucide-react';
import { useState } from 'react';
import { useMayOperate } from '@/components/access/use-me';
import { useHref, useProject, useTRPC } from '@/components/api';
import { DEMO_PROJECT, withProject } from '@/components/api/project';
import { useFormat, useT } from '@/components/i18n';
import { Button, ButtonLink, Card, Empty, Notice, Page, QueryState } from '@/components/ui';
import { ConnectCard } from './connect-card';
import { ConnectorCard } from './connector-card';
import { newDraft } from './editor/draft';
import { Editor, type Editing } from './editor/editor';
import { messages } from './messages';
import { SecretsCard } from './secrets-card';
import { standingOf } from './tool-table';

const REFRESH_MS = 5000;

function ProjectConnectors({ projectId }: { projectId: string }) {
  const [t, format, trpc, href, mayOperate] = [useT(messages), useFormat(), useTRPC(), useHref(), useMayOperate()];
  const query = useQuery(trpc.connectors.list.queryOptions({ projectId }, { refetchInterval: REFRESH_MS }));
  const [editing, setEditing] = useState<Editing>();
  const all = query.data?.connectors ?? [];
  const tools = all.flatMap((connector) => connector.tools);
  const early = tools.filter((tool) => standingOf(tool) === 'early').length;
  const add = mayOperate && (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({ draft: newDraft('http') })}>
      {t('add')}
    </Button>
  );

  return (
    <Page
      title={t('title')}
      question={t('question')}
      answer={all.length ? t('answer', { tools: tools.length, connectors: all.length, early }) : t('purpose')}
      actions={
        <>
          {tools.length > 0 && <ButtonLink href={href('/tools')}>{t('permissions')}</ButtonLink>}
          {all.length > 0 && add}
        </>
      }
    >
      <QueryState query={query}>
        {({ connectors, secrets, sessionless }) => (
          <>
            {sessionless && (
              <Notice tone="warning" title={t('sessionless', { calls: sessionless.calls })}>
                {t('sessionlessHelp', { agent: sessionless.agent, time: format.dayAndTime(sessionless.lastAt) })}
              </Notice>
            )}
            {connectors.map((connector) => (
              <ConnectorCard key={connector.name} connector={connector} mayOperate={mayOperate} onEdit={setEditing} />
            ))}
            {!connectors.length && (
              <Card>
                <Empty icon={Cable} title={t('none')} action={add}>
                  {t('noneHelp')}
                </Empty>
              </Card>
            )}
            <ConnectCard />
            {secrets.length > 0 && <SecretsCard secrets={secrets} />}
            {editing && <Editor editing={editing} secrets={secrets} onClose={() => setEditing(undefined)} />}
          </>
        )}
      </QueryState>
    </Page>
  );
}

export function ConnectorsScreen() {
  const [t, projectId] = [useT(messages), useProject()];
  if (projectId !== DEMO_PROJECT) return <ProjectConnectors key={projectId} projectId={projectId} />;
  const toDefault = (
    <ButtonLink variant="primary" href={withProject('/connectors', { project: 'default' })}>
      {t('openDefault')}
    </ButtonLink>
  );
  return (
    <Page title={t('title')} question={t('question')} answer={t('purpose')}>
      <Card>
        <Empty icon={Cable} title={t('demo')} action={toDefault}>
          {t('demoHelp')}
        </Empty>
      </Card>
    </Page>
  );
}
