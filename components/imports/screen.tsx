'use client';
import { useQuery } from '@tanstack/react-query';
import { FolderInput } from 'lucide-react';
import { useProject, useTRPC } from '@/components/api';
import { DEMO_PROJECT, withProject } from '@/components/api/project';
import { useFormat, useT } from '@/components/i18n';
import { ButtonLink, Card, Empty, Page, QueryState } from '@/components/ui';
import { messages } from './messages';
import type { Report } from './types';
import { Workbench } from './workbench';

const POLL_MS = { busy: 400, idle: 5000 };

function Answer({ report }: { report?: Report }) {
  const t = useT(messages);
  const format = useFormat();
  if (!report) return t('purpose');
  const { recordings, toolCalls, replayed, verdict } = report;
  if (!replayed) return `${t('read', { recordings, toolCalls })} ${toolCalls ? t('pickFirst') : ''}`;
  const [speedUp, ceiling] = [format.speedUp(replayed.figures.speedUp), format.speedUp(replayed.figures.ceiling)];
  return (
    <>
      <strong className="text-ink font-semibold">{t(`answer.${verdict.answer}`)}</strong>{' '}
      {t('gain', { speedUp, ceiling })} {t('read', { recordings, toolCalls })}
    </>
  );
}

export function ImportsScreen() {
  const t = useT(messages);
  const trpc = useTRPC();
  const projectId = useProject();
  const inDemo = projectId === DEMO_PROJECT;
  const role = useQuery(trpc.access.me.queryOptions()).data?.user?.role;
  const overview = useQuery(
    trpc.imports.overview.queryOptions(
      { projectId },
      {
        enabled: !inDemo,
        refetchInterval: ({ state }) => POLL_MS[state.data?.job && !state.data.job.error ? 'busy' : 'idle'],
      },
    ),
  );
  const elsewhere = (
    <ButtonLink variant="primary" href={withProject('/imports', { project: 'default' })}>
      {t('demo.go')}
    </ButtonLink>
  );
  return (
    <Page title={t('title')} question={t('title')} answer={<Answer report={overview.data?.latest?.report} />}>
      {inDemo ? (
        <Card>
          <Empty icon={FolderInput} title={t('demo.title')} action={elsewhere}>
            {t('demo.why')}
          </Empty>
        </Card>
      ) : (
        <QueryState query={overview}>
          {(data) => <Workbench key={projectId} overview={data} mayEdit={role === 'operator' || role === 'admin'} />}
        </QueryState>
      )}
    </Page>
  );
}
