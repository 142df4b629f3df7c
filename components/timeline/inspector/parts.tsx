import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { JsonView, QueryState } from '@/components/ui';
import type { Stored } from '../spans';
import { messages } from './messages';

export function Part({ title, note, children }: { title: string; note?: string; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-1.5">
      <h3 className="flex justify-between text-xs font-semibold">
        {title}
        {note && <span className="text-muted font-normal">{note}</span>}
      </h3>
      {children}
    </div>
  );
}

export function Payload({ title, value }: { title: string; value: unknown }) {
  const t = useT(messages);
  return (
    <Part title={title}>
      {value === undefined ? <p className="text-muted text-xs">{t('notRecorded')}</p> : <JsonView value={value} />}
    </Part>
  );
}

interface WholeProps<Event> {
  event: Stored<Event>;
  sessionKey?: string;
  children: (event: Event) => ReactNode;
}

/** Fetches what a stored event left out, now that someone wants to read it. */
export function Whole<Event>({ event, sessionKey, children }: WholeProps<Event>) {
  const input = { projectId: useProject(), key: sessionKey ?? '', seq: event.seq ?? 0 };
  const enabled = event.clipped !== undefined;
  const query = useQuery(useTRPC().sessions.event.queryOptions(input, { enabled, staleTime: Infinity }));
  if (!enabled) return children(event);
  return (
    <QueryState query={query} rows={2}>
      {(whole) => children(whole as Event)}
    </QueryState>
  );
}
