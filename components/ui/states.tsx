import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n';
import { Button } from './button';
import { messages } from './messages';

interface EmptyProps {
  icon?: LucideIcon;
  title: ReactNode;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, title, children, action }: EmptyProps) {
  return (
    <div className="flex flex-col items-center px-6 py-12 text-center">
      <span className="bg-sunken text-muted mb-3 grid size-10 place-items-center rounded-lg border">
        <Icon aria-hidden className="size-5" />
      </span>
      <p className="font-semibold">{title}</p>
      {children && <div className="text-muted mt-1 max-w-md wrap-anywhere">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading({ rows = 4 }: { rows?: number }) {
  const t = useT(messages);
  return (
    <div role="status" aria-busy className="relative flex animate-pulse flex-col gap-3 p-4">
      <span className="sr-only">{t('loading')}</span>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="bg-line h-4 rounded" style={{ width: `${95 - ((row * 23) % 45)}%` }} />
      ))}
    </div>
  );
}

interface Failure {
  message: string;
  cause?: unknown;
}

export function ErrorState({ error, onRetry }: { error: Failure; onRetry?: () => void }) {
  const t = useT(messages);
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title={t('failed')} action={onRetry && <Button onClick={onRetry}>{t('retry')}</Button>}>
        {/* `fetch` rejects with a TypeError when nothing answers. */}
        {error.cause instanceof TypeError ? t('unreachable') : error.message}
      </Empty>
    </div>
  );
}

interface QueryStateProps<Data> {
  query: Pick<UseQueryResult<Data, Failure>, 'data' | 'error'> & { refetch: () => unknown };
  rows?: number;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states. Data already shown stays when a refresh fails. */
export function QueryState<Data>({ query, rows, children }: QueryStateProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={() => query.refetch()} /> : <Loading rows={rows} />;
}
