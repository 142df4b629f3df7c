import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { parseAsInteger, parseAsString, useQueryStates } from 'nuqs';
import { useProject, useSessionsHref, useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Button, Card, DataTable, Empty, IconButton, Input, QueryState } from '@/components/ui';
import { messages } from './messages';

const view = { search: parseAsString.withDefault(''), page: parseAsInteger.withDefault(0) };

export function Runs() {
  const t = useT(messages);
  const format = useFormat();
  const trpc = useTRPC();
  const router = useRouter();
  const sessionsHref = useSessionsHref();
  const projectId = useProject();
  const [{ search, page }, setView] = useQueryStates(view);
  const query = useQuery(
    trpc.imports.runs.queryOptions({ projectId, search, page }, { placeholderData: keepPreviousData }),
  );
  const play = useMutation(
    trpc.imports.play.mutationOptions({ onSuccess: ({ session }) => router.push(sessionsHref({ session })) }),
  );
  const actions = (
    <>
      <Input
        type="search"
        maxLength={256}
        aria-label={t('runs.search')}
        placeholder={t('runs.search')}
        value={search}
        onChange={({ target }) => void setView({ search: target.value, page: 0 }, { history: 'replace' })}
      />
      <IconButton
        label={t('runs.previous')}
        icon={ChevronLeft}
        disabled={page < 1}
        onClick={() => void setView({ page: page - 1 })}
      />
      <IconButton
        label={t('runs.next')}
        icon={ChevronRight}
        disabled={!query.data?.more}
        onClick={() => void setView({ page: page + 1 })}
      />
    </>
  );
  return (
    <Card
      flush
      title={t('runs.title')}
      description={t('runs.description', { zone: format.timeZone })}
      actions={actions}
    >
      <QueryState query={query}>
        {({ runs }) => (
          <DataTable
            label={t('runs.title')}
            rows={runs}
            rowKey={(run) => run.key}
            empty={<Empty title={t('runs.none')}>{t('runs.tryOther')}</Empty>}
            columns={[
              {
                id: 'run',
                header: t('runs.run'),
                className: 'w-full max-w-0 min-w-48 truncate',
                cell: (run) => <span title={run.runId}>{run.title || run.runId}</span>,
              },
              { id: 'agent', header: t('runs.agent'), className: 'max-w-56 truncate', cell: (run) => run.agent },
              { id: 'at', header: t('runs.started'), numeric: true, cell: (run) => format.dateTime(run.startAt) },
              { id: 'calls', header: t('runs.calls'), numeric: true, cell: (run) => format.number(run.calls) },
              {
                id: 'play',
                header: t('runs.timeline'),
                className: 'py-1!',
                cell: ({ key, runId }) => (
                  <Button
                    size="sm"
                    icon={Play}
                    aria-label={t('runs.playRun', { id: runId })}
                    busy={play.isPending && play.variables.key === key}
                    disabled={play.isPending}
                    onClick={() => play.mutate({ projectId, key })}
                  >
                    {t('runs.play')}
                  </Button>
                ),
              },
            ]}
          />
        )}
      </QueryState>
    </Card>
  );
}
