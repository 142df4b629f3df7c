import Link from 'next/link';

import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Card, DataTable, Meter, type Column, type Tone } from '@/components/ui';
import { useDrill, type Overview, type ToolRow as Row } from './filter';
import { messages } from './messages';

export function ToolsTable({ overview, tools }: { overview: Overview; tools: Row[] }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const drill = useDrill(overview);
  const { streamLaunches, streamCommits, streamDiscards } = overview.current.figures;

  const figure = (
    header: string,
    show: (value: number | null) => string,
    of: (row: Row) => number | null,
  ): Column<Row> => ({
    id: header,
    header,
    numeric: true,
    sortBy: of,
    cell: (row) => show(of(row)),
  });
  const share = (name: 'hitRate' | 'coverage' | 'wasteRate', tone: Tone): Column<Row> => ({
    ...figure(words(`figure.${name}`), format.percent, (row) => row.figures[name]),
    cell: ({ figures }) => (
      <span className="inline-flex items-center gap-2">
        {format.percent(figures[name])}
        <Meter share={figures[name]} tone={tone} className="w-10 max-xl:hidden" />
      </span>
    ),
  });

  const columns: Column<Row>[] = [
    {
      id: 'tool',
      header: t('filter.tool'),
      sortBy: ({ tool }) => tool,
      cell: ({ tool }) => (
        <Link className="link font-mono text-xs" prefetch={false} href={drill({ tool })}>
          {tool}
        </Link>
      ),
    },
    figure(t('tools.calls'), format.number, ({ figures }) => figures.calls),
    figure(t('tools.launches'), format.number, ({ figures }) => figures.launches),
    figure(words('outcome.commit'), format.number, ({ figures }) => figures.commits),
    figure(words('outcome.discard'), format.number, ({ figures }) => figures.discards),
    figure(t('open'), format.number, ({ figures }) => figures.open),
    share('hitRate', 'commit'),
    share('coverage', 'call'),
    share('wasteRate', 'discard'),
    figure(words('figure.timeSaved'), format.duration, ({ figures }) => figures.timeSavedMs),
    figure('p50', format.duration, ({ p50Ms }) => p50Ms),
    figure('p95', format.duration, ({ p95Ms }) => p95Ms),
    figure(t('tools.cost'), format.cost, ({ figures }) => figures.wastedCost),
  ];

  const streamed = { launches: streamLaunches, commits: streamCommits, discards: streamDiscards };
  const account = t('charts.account', { ...streamed, open: streamLaunches - streamCommits - streamDiscards });
  return (
    <Card flush title={t('tools.title')} description={streamLaunches > 0 && t('tools.streamed', { account })}>
      <div className="max-h-140 overflow-y-auto">
        <DataTable label={t('tools.title')} columns={columns} rows={tools} rowKey={({ tool }) => tool} />
      </div>
    </Card>
  );
}
