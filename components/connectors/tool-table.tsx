import { Play } from 'lucide-react';
import { useT } from '@/components/i18n';
import { Badge, Button, DataTable, type Column } from '@/components/ui';
import { messages } from './messages';
import type { ConnectorSummary, ToolSummary } from './types';

const TONES = { early: 'commit', read: 'call', write: 'write', lapsed: 'warning' } as const;

export const standingOf = ({ readOnly, allowSpeculative, lapsed }: ToolSummary) =>
  readOnly ? (allowSpeculative ? 'early' : 'read') : lapsed ? 'lapsed' : 'write';

export function ToolTable({ connector, onTry }: { connector: ConnectorSummary; onTry?: (tool: ToolSummary) => void }) {
  const t = useT(messages);
  const columns: Column<ToolSummary>[] = [
    {
      id: 'tool',
      header: t('tool'),
      sortBy: ({ name }) => name,
      className: 'w-1/4',
      cell: ({ name }) => <span className="font-mono text-xs">{name}</span>,
    },
    {
      id: 'description',
      header: t('description'),
      cell: ({ description }) => <span className="text-muted line-clamp-1 whitespace-normal">{description}</span>,
    },
    {
      id: 'standing',
      header: t('treatedAs'),
      sortBy: standingOf,
      className: 'w-56 whitespace-nowrap',
      cell: (tool) => (
        <>
          <Badge tone={TONES[standingOf(tool)]}>{t(`standing.${standingOf(tool)}`)}</Badge>
          {tool.suggestsReadOnly && standingOf(tool) === 'write' && (
            <span className="text-muted ml-2 text-xs">{t('suggested')}</span>
          )}
        </>
      ),
    },
    {
      id: 'actions',
      header: <span className="sr-only">{t('actions')}</span>,
      className: 'w-24 text-right',
      cell: (tool) =>
        onTry && (
          <Button size="sm" icon={Play} aria-label={`${t('try')}: ${tool.name}`} onClick={() => onTry(tool)}>
            {t('try')}
          </Button>
        ),
    },
  ];
  const empty = <p className="text-muted p-4">{t('noTools')}</p>;
  return (
    <DataTable
      label={t('toolsOf', { name: connector.name })}
      rows={connector.tools}
      rowKey={({ name }) => name}
      columns={columns}
      empty={empty}
    />
  );
}
