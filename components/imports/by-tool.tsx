import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Card, type Column, DataTable } from '@/components/ui';
import { messages } from './messages';
import type { Replayed } from './types';

type Row = Replayed['byTool'][number];

export function ByTool({ rows }: { rows: Row[] }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const figure = (
    id: Exclude<keyof Row, 'tool'>,
    header: string,
    show: (value: number | null) => string,
  ): Column<Row> => ({
    id,
    header,
    numeric: true,
    cell: (row) => show(row[id]),
    sortBy: (row) => row[id],
  });
  return (
    <Card flush title={t('byTool.title')} description={t('byTool.description')}>
      <DataTable
        label={t('byTool.title')}
        rows={rows.filter((row) => row.reads || row.launches)}
        rowKey={(row) => row.tool}
        columns={[
          {
            id: 'tool',
            header: t('byTool.tool'),
            cell: (row) => <span className="font-mono text-xs">{row.tool}</span>,
            sortBy: (row) => row.tool,
          },
          figure('reads', t('byTool.reads'), format.number),
          figure('coverage', words('figure.coverage'), format.percent),
          figure('hitRate', words('figure.hitRate'), format.percent),
          figure('savedMs', t('byTool.saved'), format.duration),
          figure('speedUp', t('figure.speedUp'), format.speedUp),
          figure('ceiling', t('figure.ceiling'), format.speedUp),
        ]}
      />
    </Card>
  );
}
