'use client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import { Advice } from '@/components/advice/advice';
import { useTRPCClient } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { ButtonLink, Card, Empty, Page, QueryState } from '@/components/ui';
import { MissedTime, Reasons } from './causes';
import { Charts } from './charts';
import { Freshness, MeasuredGain, RunAhead } from './evidence';
import { useFilter, type Overview, type ToolRow } from './filter';
import { FilterBar } from './filter-bar';
import { Headline } from './headline';
import { messages } from './messages';
import { ToolCharts } from './tool-charts';
import { ToolsTable } from './tools-table';

interface Shown {
  overview: Overview;
  tools: ToolRow[];
  fetchedAt: number;
}

const hasTraffic = ({ current: { figures }, gain }: Overview) =>
  figures.calls + figures.launches + figures.modelLaunches + gain.control.sessions > 0;

function Answer({ overview, fetchedAt }: Shown) {
  const t = useT(messages);
  const format = useFormat();
  const { timeSavedMs, calls, coverage } = overview.current.figures;
  const range = {
    from: format.dayAndTime(overview.from),
    to: format.dayAndTime(Math.min(overview.to, Math.max(overview.from, fetchedAt))),
    zone: format.timeZone,
  };
  const figures = { saved: format.duration(timeSavedMs), calls, coverage: format.percent(coverage ?? 0) };
  return `${calls ? t('answer', figures) : ''} ${t('period', range)}`;
}

function Dashboard({ overview, tools }: Shown) {
  const { input } = useFilter();

  return (
    <>
      <Headline overview={overview} />
      <Charts overview={overview} />
      <Advice {...input} />
      <ToolCharts overview={overview} tools={tools} />
      <ToolsTable overview={overview} tools={tools} />
      <div className="grid gap-4 lg:grid-cols-2">
        <MissedTime overview={overview} />
        <div className="grid gap-4">
          <Reasons overview={overview} of="discard" />
          <Reasons overview={overview} of="skip" />
        </div>
      </div>
      <div className="grid gap-4 lg:grid-cols-3">
        {/* These two are figures of whole sessions, which one tool has no share of. */}
        {input.tool === undefined && <MeasuredGain overview={overview} />}
        {input.tool === undefined && <RunAhead overview={overview} />}
        <Freshness overview={overview} tools={tools} />
      </div>
    </>
  );
}

export function OverviewScreen() {
  const t = useT(messages);
  const { input, known, timeZone } = useFilter();
  const { stats } = useTRPCClient();
  const query = useQuery({
    queryKey: ['overview', input, timeZone],
    // One query, so that the totals and the tools move together while traffic runs.
    async queryFn({ signal }): Promise<Shown> {
      const [overview, tools] = await Promise.all([
        stats.overview.query({ ...input, timeZone }, { signal }),
        stats.tools.query(input, { signal }),
      ]);
      return { overview, tools, fetchedAt: Date.now() };
    },
    enabled: known.isFetched,
    refetchInterval: 3000,
    placeholderData: keepPreviousData,
  });
  const empty = (
    <Card flush>
      <Empty icon={ChartColumn} title={t('empty.title')} action={<ButtonLink href="/">{t('empty.action')}</ButtonLink>}>
        {t('empty.next')}
      </Empty>
    </Card>
  );

  return (
    <Page title={t('title')} question={t('question')} answer={query.data && <Answer {...query.data} />}>
      <FilterBar />
      <QueryState query={query} rows={8}>
        {(shown) => (hasTraffic(shown.overview) ? <Dashboard {...shown} /> : empty)}
      </QueryState>
    </Page>
  );
}
