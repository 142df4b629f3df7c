import Link from 'next/link';
import { useQueryStates } from 'nuqs';
import { useRouter } from 'next/navigation';
import { sessionFilters, useSessionsHref } from '@/components/api';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { DataTable, OutcomeBadge, type Column } from '@/components/ui';
import { messages } from './messages';
import { SessionBadges, type SessionSummary } from './session-badges';

export function SessionTable({ sessions }: { sessions: SessionSummary[] }) {
  const t = useT(messages);
  const shared = useT(outcomeMessages);
  const format = useFormat();
  const router = useRouter();
  const sessionsHref = useSessionsHref();
  const [filters] = useQueryStates(sessionFilters);
  const hrefOf = ({ key }: SessionSummary) => sessionsHref({ ...filters, session: key });
  const count = (outcome: 'commit' | 'discard', count: number) =>
    count > 0 && <OutcomeBadge outcome={outcome}>{t(`counts.${outcome}`, { count })}</OutcomeBadge>;

  const columns: Column<SessionSummary>[] = [
    {
      id: 'session',
      header: t('column.session'),
      className: 'w-full max-w-0 sm:min-w-52',
      cell: (session) => (
        <div className="flex items-center gap-x-2 max-sm:flex-wrap">
          <Link prefetch={false} href={hrefOf(session)} className="truncate font-medium hover:underline">
            {session.title || session.sessionId}
          </Link>
          <SessionBadges session={session} />
        </div>
      ),
    },
    {
      id: 'agent',
      header: t('column.agent'),
      className: 'max-w-40 truncate text-muted max-xl:hidden',
      cell: ({ agent }) => agent,
    },
    {
      id: 'began',
      header: t('column.began'),
      className: 'whitespace-nowrap text-muted tabular-nums max-sm:hidden',
      cell: ({ startedAt }) => format.dayAndTime(startedAt),
    },
    {
      id: 'length',
      header: t('column.length'),
      numeric: true,
      cell: ({ startedAt, lastAt }) => format.duration(lastAt - startedAt),
    },
    {
      id: 'calls',
      header: t('column.calls'),
      className: 'max-sm:hidden',
      numeric: true,
      cell: ({ figures }) => format.number(figures.calls),
    },
    {
      id: 'outcomes',
      header: t('column.outcomes'),
      className: 'max-sm:hidden',
      cell: ({ figures }) => (
        <div className="flex gap-1">
          {count('commit', figures.commits)}
          {count('discard', figures.discards)}
        </div>
      ),
    },
    {
      id: 'saved',
      header: shared('figure.timeSaved'),
      numeric: true,
      cell: ({ figures }) => format.duration(figures.timeSavedMs || null),
    },
  ];
  return (
    <DataTable
      label={t('title')}
      columns={columns}
      rows={sessions}
      rowKey={({ key }) => key}
      onRowClick={(session) => router.push(hrefOf(session))}
    />
  );
}
