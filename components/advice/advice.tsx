'use client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useState } from 'react';
import { useHref, useProject, useSessionsHref, useTRPC, type Inputs, type Outputs } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Badge, Button, Card, QueryState } from '@/components/ui';
import { messages } from './messages';

const SHOWN_AT_FIRST = 4;

type List = Outputs['advice']['list'];
type Item = List['items'][number];

function Evidence({ item }: { item: Item }) {
  const t = useT(messages);
  const { duration } = useFormat();
  const shared = { count: item.count, time: duration(item.stakeMs) };
  switch (item.kind) {
    case 'wasteful': {
      const times = { wasted: duration(item.wastedMs), saved: duration(item.savedMs) };
      return t('evidence.wasteful', { count: item.count, launches: item.launches, ...times });
    }
    case 'narrow-scope':
      return t('evidence.narrow-scope', { ...shared, writes: item.writes.join(', ') });
    case 'answers-move':
      return t('evidence.answers-move', { count: item.count, audits: item.audits });
    default:
      return t(`evidence.${item.kind}`, shared);
  }
}

function Row({ item, list: { from, to }, agent }: { item: Item; list: List; agent?: string }) {
  const t = useT(messages);
  const format = useFormat();
  const href = useHref();
  const sessionsHref = useSessionsHref();
  const { kind, tool, outcome, stakeMs } = item;
  const tools = href('/tools');
  const settings =
    kind === 'add-projection' || kind === 'raise-limit'
      ? href('/policy')
      : `${tools}${tools.includes('?') ? '&' : '?'}tool=${encodeURIComponent(tool)}`;

  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-2.5 first:border-0">
      <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
        <p className="font-medium">{t(`do.${kind}`, { tool })}</p>
        <p className="text-muted text-xs">
          <Evidence item={item} />
        </p>
      </div>
      {kind === 'answers-move' ? (
        <Badge tone="danger">{t('freshness')}</Badge>
      ) : (
        <Badge tone={kind === 'wasteful' ? 'discard' : 'commit'}>
          {t(kind === 'wasteful' ? 'wasted' : 'upTo', { time: format.duration(stakeMs) })}
        </Badge>
      )}
      <Link className="link text-xs" prefetch={false} href={sessionsHref({ from, to, agent, tool, outcome })}>
        {t('sessions')}
      </Link>
      <Link className="link text-xs" prefetch={false} href={settings}>
        {t('change')}
      </Link>
    </li>
  );
}

/** Ranked advice for the present project, or for one `tool`. The range defaults to the last 24 hours. */
export function Advice(filter: Omit<Inputs['advice']['list'], 'projectId'>) {
  const t = useT(messages);
  const format = useFormat();
  const [showsAll, setShowsAll] = useState(false);
  const options = { refetchInterval: 10_000, placeholderData: keepPreviousData };
  const query = useQuery(useTRPC().advice.list.queryOptions({ ...filter, projectId: useProject() }, options));
  const since =
    query.data &&
    t('note', {
      from: format.dayAndTime(query.data.from),
      to: format.dayAndTime(Math.min(query.data.to, query.dataUpdatedAt || Infinity)),
    });
  const count = query.data?.items.length ?? 0;
  const toggle = count > SHOWN_AT_FIRST && (
    <Button onClick={() => setShowsAll(!showsAll)}>{showsAll ? t('fewer') : t('all', { count })}</Button>
  );

  return (
    <Card flush title={t('title')} description={since} actions={toggle}>
      <QueryState query={query} rows={2}>
        {(list) =>
          count ? (
            <ol>
              {list.items.slice(0, showsAll ? count : SHOWN_AT_FIRST).map((item) => (
                <Row key={item.kind + item.tool} item={item} list={list} agent={filter.agent} />
              ))}
            </ol>
          ) : (
            <p className="text-muted p-4">{t('none')}</p>
          )
        }
      </QueryState>
    </Card>
  );
}
