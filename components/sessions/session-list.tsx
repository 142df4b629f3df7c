import { useInfiniteQuery } from '@tanstack/react-query';
import { ListTree, SearchX } from 'lucide-react';
import { useQueryStates } from 'nuqs';
import { useEffect } from 'react';
import { sessionFilters, useHref, useProject, useTRPC } from '@/components/api';
import { DEMO_PROJECT } from '@/components/api/project';
import { useT } from '@/components/i18n';
import { Button, ButtonLink, Empty, Loading, QueryState } from '@/components/ui';
import { messages } from './messages';
import { SessionTable } from './session-table';

export function SessionList() {
  const t = useT(messages);
  const projectId = useProject();
  const [filters, setFilters] = useQueryStates(sessionFilters);
  const applied = Object.entries(filters).filter(([, value]) => value !== null);
  const query = useInfiniteQuery({
    ...useTRPC().sessions.list.infiniteQueryOptions(
      { ...Object.fromEntries(applied), projectId },
      { getNextPageParam: (page) => page.nextCursor },
    ),
    // Someone who has paged back is reading, and rows that move would get in their way.
    refetchInterval: ({ state }) => (state.data?.pages.length === 1 ? 3000 : false),
  });
  const { hasNextPage, isFetching, isError, fetchNextPage } = query;
  // The server searches a bounded stretch for each page, so a page can be empty with matches still to come.
  const searching = hasNextPage && !isError && query.data?.pages.at(-1)?.items.length === 0;
  useEffect(() => {
    if (searching && !isFetching) void fetchNextPage();
  }, [searching, isFetching, fetchNextPage, query.data]);

  return (
    <QueryState query={query} rows={10}>
      {({ pages }) => {
        const sessions = pages.flatMap(({ items }) => items);
        if (sessions.length === 0 && searching) return <Loading rows={10} />;
        if (sessions.length === 0 && applied.length === 0) return <NoSessions />;
        if (sessions.length === 0) {
          return (
            <Empty
              icon={SearchX}
              title={t('noMatch')}
              action={<Button onClick={() => void setFilters(null)}>{t('clear')}</Button>}
            >
              {t('noMatchNext')}
            </Empty>
          );
        }
        return (
          <>
            <SessionTable sessions={sessions} />
            {hasNextPage && (
              <div className="border-t p-2 text-center">
                <Button variant="ghost" busy={query.isFetchingNextPage} onClick={() => void fetchNextPage()}>
                  {t('more')}
                </Button>
              </div>
            )}
          </>
        );
      }}
    </QueryState>
  );
}

function NoSessions() {
  const t = useT(messages);
  const href = useHref();
  const demo = useProject() === DEMO_PROJECT;
  const next = (
    <ButtonLink variant="primary" href={demo ? '/' : href('/connectors')}>
      {t(demo ? 'toDemo' : 'toConnectors')}
    </ButtonLink>
  );
  return (
    <Empty icon={ListTree} title={t('none')} action={next}>
      {t(demo ? 'noneDemo' : 'noneNext')}
    </Empty>
  );
}
