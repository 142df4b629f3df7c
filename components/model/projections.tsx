import { useFormat, useT } from '@/components/i18n';
import { Badge, Card, DataTable, type Column } from '@/components/ui';
import { messages } from './messages';
import type { Model } from './transitions';

const MAX_ROWS = 200;

type Rule = Model['projections'][number];

export function Projections({ rules }: { rules: Rule[] }) {
  const t = useT(messages);
  const format = useFormat();
  const rows = rules
    .toSorted((a, b) => Number(b.declared) - Number(a.declared) || b.count - a.count)
    .slice(0, MAX_ROWS);
  const columns: Column<Rule>[] = [
    {
      id: 'tool',
      header: t('tool'),
      cell: ({ tool }) => <code className="text-xs">{tool}</code>,
      sortBy: ({ tool }) => tool,
    },
    {
      id: 'argument',
      header: t('rules.argument'),
      cell: ({ argument }) => <code className="text-xs">{argument}</code>,
    },
    {
      id: 'origin',
      header: t('rules.origin'),
      className: 'min-w-48 wrap-anywhere',
      cell: ({ origin, declared }) => (
        <>
          {origin} {declared && <Badge tone="accent">{t('rules.declared')}</Badge>}
        </>
      ),
    },
    {
      id: 'count',
      header: t('rules.count'),
      numeric: true,
      cell: ({ count }) => format.number(count),
      sortBy: ({ count }) => count,
    },
    {
      id: 'share',
      header: t('rules.share'),
      numeric: true,
      cell: ({ share }) => format.percent(share),
      sortBy: ({ share }) => share,
    },
  ];

  return (
    <Card
      flush
      title={t('rules.title')}
      description={rules.length > MAX_ROWS ? t('rules.cut', { count: MAX_ROWS }) : t('rules.note')}
    >
      <div className="max-h-120 overflow-y-auto">
        <DataTable
          label={t('rules.title')}
          columns={columns}
          rows={rows}
          rowKey={({ tool, argument, origin, declared }) => JSON.stringify([tool, argument, origin, declared])}
          empty={<p className="text-muted p-4">{t('rules.none')}</p>}
        />
      </div>
    </Card>
  );
}
