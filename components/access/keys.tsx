import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTRPC, type Outputs } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Badge, Button, Card, DataTable, Empty, QueryState, type Column } from '@/components/ui';
import { Confirm } from './confirm';
import { messages } from './messages';
import { NewKey } from './new-key';

type Key = Outputs['access']['keys'][number];

export function Keys() {
  const t = useT(messages);
  const format = useFormat();
  const { access } = useTRPC();
  const keys = useQuery(access.keys.queryOptions());
  const [creating, setCreating] = useState(false);
  const [doomed, setDoomed] = useState<Key>();
  const revoke = useMutation(access.revokeKey.mutationOptions({ onSettled: () => setDoomed(undefined) }));

  const columns: Column<Key>[] = [
    { id: 'name', header: t('name'), cell: ({ name }) => name, sortBy: ({ name }) => name },
    { id: 'key', header: t('key'), cell: ({ prefix }) => <code className="text-xs">{prefix}…</code> },
    { id: 'project', header: t('project'), cell: ({ projectId }) => projectId, sortBy: ({ projectId }) => projectId },
    { id: 'scopes', header: t('scopes'), cell: ({ scopes }) => scopes.join(', ') },
    { id: 'created', header: t('created'), cell: (key) => `${format.dayAndTime(key.createdAt)} · ${key.createdBy}` },
    {
      id: 'used',
      header: t('lastUsed'),
      cell: (key) => format.dayAndTime(key.lastUsedAt),
      sortBy: (key) => key.lastUsedAt,
    },
    {
      id: 'actions',
      header: t('actions'),
      numeric: true,
      cell: (key) =>
        key.revokedAt ? (
          <Badge>{t('revoked')}</Badge>
        ) : (
          <Button size="sm" variant="danger" onClick={() => setDoomed(key)}>
            {t('revoke')}
          </Button>
        ),
    },
  ];
  const createButton = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      {t('newKey')}
    </Button>
  );
  const empty = (
    <Empty icon={KeyRound} title={t('noKeys')}>
      {t('noKeysNext')}
    </Empty>
  );

  return (
    <Card flush title={t('tabs.keys')} description={t('keysExplained')} actions={createButton}>
      <QueryState query={keys}>
        {(rows) => (
          <DataTable label={t('tabs.keys')} rows={rows} rowKey={({ id }) => id} columns={columns} empty={empty} />
        )}
      </QueryState>
      {creating && <NewKey onClose={() => setCreating(false)} />}
      {doomed && (
        <Confirm
          title={t('revokeKey', { name: doomed.name })}
          description={t('revokeEffect')}
          action={t('revoke')}
          busy={revoke.isPending}
          onConfirm={() => revoke.mutate({ id: doomed.id })}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Card>
  );
}
