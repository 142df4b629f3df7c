import { useT } from '@/components/i18n';
import { Badge, Card, DataTable, type Column } from '@/components/ui';
import { messages } from './messages';
import type { SecretSummary } from './types';

export function SecretsCard({ secrets }: { secrets: SecretSummary[] }) {
  const t = useT(messages);
  const columns: Column<SecretSummary>[] = [
    { id: 'name', header: t('secret'), cell: ({ name }) => <span className="font-mono text-xs">{name}</span> },
    { id: 'origins', header: t('origins'), cell: ({ origins }) => origins.join(', ') },
    {
      id: 'set',
      header: t('variable'),
      cell: ({ isSet }) => <Badge tone={isSet ? 'commit' : 'danger'}>{t(isSet ? 'isSet' : 'notSet')}</Badge>,
    },
  ];
  return (
    <Card flush title={t('secrets')} description={t('secretsHelp')}>
      <DataTable label={t('secrets')} rows={secrets} rowKey={({ name }) => name} columns={columns} />
    </Card>
  );
}
