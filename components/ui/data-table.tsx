import { createSortedRowModel, rowSortingFeature, sortFn_basic, tableFeatures, useTable } from '@tanstack/react-table';
import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, type MouseEvent, type ReactNode } from 'react';

export interface Column<Row> {
  id: string;
  header: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable. */
  sortBy?: (row: Row) => string | number | null | undefined;
  /** Aligned right, in figures of one width. */
  numeric?: boolean;
  className?: string;
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** A shortcut for the mouse: the row must also hold a link or button that does the same. */
  onRowClick?: (row: Row) => void;
  empty?: ReactNode;
}

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const SORT_NAMES = { asc: 'ascending', desc: 'descending' } as const;
const CELL = 'px-3 first:pl-4 last:pr-4';

const onControl = (event: MouseEvent) => (event.target as Element).closest('a, button, label, input, select');

export function DataTable<Row extends object>({
  label,
  columns,
  rows,
  rowKey,
  onRowClick,
  empty,
}: DataTableProps<Row>) {
  const sortable = useMemo(
    () =>
      columns.map(({ id, sortBy }) => ({
        id,
        accessorFn: (row: Row) => sortBy?.(row) ?? undefined,
        sortFn: sortFn_basic,
        sortUndefined: 'last' as const,
      })),
    [columns],
  );
  const table = useTable({ features, columns: sortable, data: rows });
  if (rows.length === 0 && empty) return empty;

  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} className="w-full">
        <thead>
          <tr className="text-muted bg-canvas/60 text-xs whitespace-nowrap">
            {columns.map(({ id, header, sortBy, numeric, className }) => {
              const column = table.getColumn(id);
              const order = column?.getIsSorted();
              const Arrow = order === 'asc' ? ArrowUp : ArrowDown;
              return (
                <th
                  key={id}
                  scope="col"
                  aria-sort={order ? SORT_NAMES[order] : undefined}
                  className={clsx(CELL, 'h-8 font-medium', numeric ? 'text-right' : 'text-left', className)}
                >
                  {sortBy ? (
                    <button
                      type="button"
                      onClick={() => column?.toggleSorting()}
                      className="hover:text-ink inline-flex h-6 items-center gap-1"
                    >
                      {header}
                      {order && <Arrow aria-hidden className="size-3" />}
                    </button>
                  ) : (
                    header
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map(({ original: row }) => (
            <tr
              key={rowKey(row)}
              onClick={onRowClick && ((event) => onControl(event) || onRowClick(row))}
              className={clsx('border-t', onRowClick && 'hover:bg-canvas cursor-pointer')}
            >
              {columns.map(({ id, cell, numeric, className }) => (
                <td
                  key={id}
                  className={clsx(CELL, 'py-2', numeric && 'text-right whitespace-nowrap tabular-nums', className)}
                >
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
