import { useQuery } from '@tanstack/react-query';
import { useProject, useTRPC, type Outputs } from '@/components/api';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Badge, DataTable, Empty, ErrorState, type Column } from '@/components/ui';
import { messages } from './messages';
import { AllowSwitch, KindBadge } from './permissions';
import { StateBadge, stateOf } from './state-badge';
import type { ListedTool, ToolList } from './types';

type Row = ListedTool & { stats?: Outputs['stats']['tools'][number] };

export function ToolTable({ tools, version, stopped, onOpen }: ToolList & { onOpen: (tool: string) => void }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const stats = useQuery(useTRPC().stats.tools.queryOptions({ projectId: useProject() }, { refetchInterval: 5000 }));
  const statsByTool = new Map(stats.data?.map((row) => [row.tool, row]));

  const figure = (
    id: string,
    header: string,
    show: typeof format.number,
    of: (row: Row) => number | null | undefined,
  ) => ({
    id,
    header,
    numeric: true,
    sortBy: of,
    cell: (row: Row) => show(of(row)),
  });
  const ofRead = (key: 'hitRate' | 'coverage' | 'wasteRate' | 'timeSavedMs') => (row: Row) =>
    row.stats?.figures.reads || row.stats?.figures.launches ? row.stats.figures[key] : undefined;

  const columns: Column<Row>[] = [
    {
      id: 'name',
      header: t('columns.tool'),
      sortBy: ({ declared }) => declared.name,
      cell: ({ declared: { name, description }, effective }) => (
        <div className="max-w-40 xl:max-w-64 2xl:max-w-md">
          <div className="flex items-center gap-2">
            <button
              type="button"
              title={name}
              className="link min-h-6 truncate font-mono text-xs"
              onClick={() => onOpen(name)}
            >
              {name}
            </button>
            {effective.costPerCall > 0 && <Badge title={format.cost(effective.costPerCall)}>{t('paid')}</Badge>}
          </div>
          <p className="text-muted truncate text-xs">{description}</p>
        </div>
      ),
    },
    {
      id: 'kind',
      header: t('columns.kind'),
      sortBy: (row) => Number(row.effective.readOnly),
      cell: (row) => <KindBadge tool={row} />,
    },
    {
      id: 'speculate',
      header: t('columns.speculate'),
      sortBy: (row) => stateOf(row, stopped),
      cell: (row) => (
        <div className="flex items-center gap-2">
          <AllowSwitch tool={row} version={version} />
          <StateBadge tool={row} stopped={stopped} />
        </div>
      ),
    },
    figure('calls', t('columns.calls'), format.number, (row) => row.stats?.figures.calls),
    figure('hitRate', words('figure.hitRate'), format.percent, ofRead('hitRate')),
    figure('coverage', words('figure.coverage'), format.percent, ofRead('coverage')),
    figure('wasteRate', words('figure.wasteRate'), format.percent, ofRead('wasteRate')),
    figure('saved', words('figure.timeSaved'), format.duration, ofRead('timeSavedMs')),
    { ...figure('p95', t('columns.p95'), format.duration, (row) => row.stats?.p95Ms), className: 'max-xl:hidden' },
  ];
  return (
    <>
      <DataTable
        label={t('title')}
        columns={columns}
        rows={tools.map((tool) => ({ ...tool, stats: statsByTool.get(tool.declared.name) }))}
        rowKey={({ declared }) => declared.name}
        onRowClick={({ declared }) => onOpen(declared.name)}
        empty={<Empty title={t('noMatch')}>{t('noMatchNext')}</Empty>}
      />
      {stats.error && !stats.data && <ErrorState error={stats.error} onRetry={() => void stats.refetch()} />}
    </>
  );
}
