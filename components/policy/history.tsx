import { useInfiniteQuery } from '@tanstack/react-query';
import { History as HistoryIcon, Undo2 } from 'lucide-react';
import { Older } from '@/components/access/older';
import { useMayOperate } from '@/components/access/use-me';
import { useProject, useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Badge, Button, Card, Empty, QueryState } from '@/components/ui';
import { ChangeList } from './change-list';
import { messages } from './messages';
import { useProposal } from './use-proposal';

export function History() {
  const t = useT(messages);
  const format = useFormat();
  const mayOperate = useMayOperate();
  const { propose, dialog } = useProposal();
  const history = useInfiniteQuery(
    useTRPC().policy.history.infiniteQueryOptions(
      { projectId: useProject() },
      { getNextPageParam: (page) => page.nextCursor },
    ),
  );
  return (
    <Card flush>
      <QueryState query={history}>
        {({ pages }) =>
          pages[0]?.items.length ? (
            <ol className="divide-y">
              {pages
                .flatMap((page) => page.items)
                .map(({ version, action, actor, at, changes }, index) => (
                  <li key={version} className="flex flex-wrap items-start gap-x-6 gap-y-2 px-4 py-3">
                    <div className="w-56">
                      <p className="flex items-center gap-2 font-medium">
                        {t('version', { version })}{' '}
                        <Badge tone={action === 'stop' ? 'danger' : 'muted'}>{t(`action.${action}`)}</Badge>
                      </p>
                      <p className="text-muted text-xs wrap-anywhere">{actor}</p>
                      <p className="text-muted text-xs">{format.dateTime(at)}</p>
                    </div>
                    <div className="min-w-0 flex-1 basis-64">
                      <ChangeList changes={changes} />
                    </div>
                    {mayOperate && (
                      <div className="flex gap-2">
                        {index > 0 && (
                          <Button size="sm" variant="ghost" onClick={() => propose({ action: 'restore', version })}>
                            {t('restore')}
                          </Button>
                        )}
                        <Button size="sm" icon={Undo2} onClick={() => propose({ action: 'revert', version })}>
                          {t('revert')}
                        </Button>
                      </div>
                    )}
                  </li>
                ))}
            </ol>
          ) : (
            <Empty icon={HistoryIcon} title={t('noHistory')}>
              {t('noHistoryNext')}
            </Empty>
          )
        }
      </QueryState>
      <Older pages={history} />
      {dialog}
    </Card>
  );
}
