import { figuresOf, tallyOf, type SessionEvent } from '@forerun/engine/events';
import { useQuery } from '@tanstack/react-query';
import { useSubscription } from '@trpc/tanstack-react-query';
import { ArrowLeft } from 'lucide-react';
import { useQueryStates } from 'nuqs';
import { useMemo } from 'react';
import { sessionFilters, useProject, useSessionsHref, useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import type { Stored } from '@/components/timeline/spans';
import { Timeline } from '@/components/timeline/timeline';
import { connectionOf, useReceived } from '@/components/timeline/use-stream';
import { ButtonLink, ErrorState, Loading, Page, QueryState } from '@/components/ui';
import { messages } from './messages';
import { SessionBadges, type SessionSummary } from './session-badges';
import { SessionFigures } from './session-figures';

export function SessionView({ sessionKey }: { sessionKey: string }) {
  const t = useT(messages);
  const [filters] = useQueryStates(sessionFilters);
  const sessionsHref = useSessionsHref();
  const query = useQuery({
    ...useTRPC().sessions.get.queryOptions({ projectId: useProject(), key: sessionKey }),
    refetchInterval: ({ state }) => (state.data?.status === 'live' ? 2000 : false),
  });
  return (
    <Page
      title={t('title')}
      question={t('sessionQuestion')}
      answer={query.data && <Identity session={query.data} />}
      actions={
        <ButtonLink icon={ArrowLeft} href={sessionsHref(filters)}>
          {t('back')}
        </ButtonLink>
      }
    >
      <QueryState query={query} rows={8}>
        {(session) => <Playback session={session} />}
      </QueryState>
    </Page>
  );
}

function Identity({ session }: { session: SessionSummary }) {
  const format = useFormat();
  const { title, startedAt, agent, principal, sessionId } = session;
  return (
    <div className="wrap-anywhere">
      <p className="text-ink">{title}</p>
      <p className="flex flex-wrap items-center gap-2 text-xs leading-5">
        {[format.dateTime(startedAt), agent, principal, sessionId].filter(Boolean).join(' · ')}
        <SessionBadges session={session} />
      </p>
    </div>
  );
}

/** A past session and a running one arrive the same way: from the first event, until there are no more. */
function Playback({ session }: { session: SessionSummary }) {
  const { key, startedAt } = session;
  const [events, receive] = useReceived<Stored<SessionEvent>>();
  const stream = useSubscription(
    useTRPC().sessions.live.subscriptionOptions(
      { projectId: useProject(), key },
      { onData: ({ data }) => receive(data) },
    ),
  );
  const lanes = useMemo(() => [{ sessionKey: key, events }], [key, events]);
  const figures = useMemo(() => figuresOf(tallyOf(events)), [events]);
  // An idle session ends long after its work did.
  const last = events.findLast((event) => event.type !== 'session.ended' || event.cause === 'ended');

  if (stream.status === 'error') return <ErrorState error={stream.error} onRetry={() => location.reload()} />;
  const running = session.status === 'live';
  if (!last || (!running && events.length < session.events && stream.status !== 'idle')) return <Loading rows={8} />;
  return (
    <>
      <SessionFigures figures={figures} lengthMs={last.at - startedAt} />
      <Timeline lanes={lanes} connection={running ? connectionOf(stream.status) : 'ended'} />
    </>
  );
}
