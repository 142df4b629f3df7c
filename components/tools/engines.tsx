import { useFormat, useT } from '@/components/i18n';
import { Badge, Card, DataTable } from '@/components/ui';
import { messages } from './messages';
import type { ToolList } from './types';

export function Engines({ engines, version }: ToolList) {
  const t = useT(messages);
  const format = useFormat();
  if (!engines.length) return null;
  const stateOf = ({ connected, policyVersion }: ToolList['engines'][number]) => {
    if (!connected) return <Badge>{t('engines.silent')}</Badge>;
    const isCurrent = policyVersion === version;
    return <Badge tone={isCurrent ? 'commit' : 'warning'}>{t(isCurrent ? 'engines.current' : 'engines.behind')}</Badge>;
  };
  return (
    <Card flush title={t('engines.title')} description={t('engines.about')}>
      <DataTable
        label={t('engines.title')}
        rows={engines}
        rowKey={({ id }) => id}
        columns={[
          { id: 'name', header: t('engines.name'), cell: ({ name }) => name },
          { id: 'state', header: t('columns.state'), cell: stateOf },
          { id: 'seen', header: t('engines.seen'), cell: ({ seenAt }) => format.dateTime(seenAt) },
          {
            id: 'version',
            header: t('engines.version'),
            numeric: true,
            cell: (row) => format.number(row.policyVersion),
          },
          { id: 'dropped', header: t('engines.dropped'), numeric: true, cell: ({ dropped }) => format.number(dropped) },
        ]}
      />
    </Card>
  );
}
