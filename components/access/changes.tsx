import { useInfiniteQuery } from '@tanstack/react-query';
import { useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Card, DataTable, QueryState } from '@/components/ui';
import { messages } from './messages';
import { Older } from './older';

export function Changes() {
  const t = useT(messages);
  const format = useFormat();
  const changes = useInfiniteQuery(
    useTRPC().access.changes.infiniteQueryOptions({}, { getNextPageParam: (page) => page.nextCursor }),
  );
  return (
    <Card flush title={t('tabs.log')} description={t('logExplained')}>
      <QueryState query={changes}>
        {({ pages }) => (
          <DataTable
            label={t('tabs.log')}
            rows={pages.flatMap((page) => page.items)}
            rowKey={({ id }) => String(id)}
            columns={[
              { id: 'at', header: t('when'), cell: ({ at }) => format.dateTime(at) },
              { id: 'actor', header: t('by'), cell: ({ actor }) => actor },
              { id: 'what', header: t('what'), cell: ({ action, subject }) => t(`did.${action}`, { subject }) },
              { id: 'detail', header: t('detail'), cell: ({ detail }) => detail, className: 'text-muted' },
            ]}
          />
        )}
      </QueryState>
      <Older pages={changes} />
    </Card>
  );
}
