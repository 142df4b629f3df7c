'use client';
import { useQuery } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import { Advice } from '@/components/advice/advice';
import { useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { ButtonLink, Card, Empty, Page, QueryState } from '@/components/ui';
import { MissedTime, Reasons } from './causes';
import { Charts } from './charts';
import { Freshness, MeasuredGain, RunAhead } from './evidence';
import { LIVE, useFilter, type Overview } from './filter';
import { FilterBar } from './filter-bar';
import { Headline } from './headline';
import { messages } from './messages';
import { ToolCharts } from './tool-charts';
import { ToolsTable } from './tools-table';

const hasTraffic = ({ current: { figures }, gain }: Overview) =>
  figures.calls + figures.launches + figures.modelLaunches + gain.control.sessions > 0;

function Answer({ overview }: { overview: Overview }) {
  const t = useT(messages);
  const format = useFormat();
  const { timeSavedMs, calls, coverage } = overview.current.figures;
  const range = { from: format.dayAndTime(overview.from), to: format.dayAndTime(overview.to), zone: format.timeZone };
  const figures = { saved: format.duration(timeSavedMs), calls, coverage: format.percent(coverage ?? 0) };
  return `${calls ? t('answer', figures) : ''} ${t('period', range)}`;
}

function Dashboard({ overview }: { overview: Overview }) {
  const { input } = useFilter();
  const tools = useQuery(useTRPC().stats.tools.queryOptions(input, LIVE));
  return (
    <>
      <Headline overview={overview} />
      <Charts overview={overview} />
      <Advice {...input} />
      <QueryState query={tools}>
        {(rows) => (
          <>
            <ToolCharts overview={overview} tools={rows} />
            <ToolsTable overview={overview} tools={rows} />
          </>
        )}
      </QueryState>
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
        <Freshness overview={overview} tools={tools.data ?? []} />
      </div>
    </>
  );
}

export function OverviewScreen() {
  const t = useT(messages);
  const { input, known, utcOffsetMinutes } = useFilter();
  const options = { ...LIVE, enabled: known.isFetched };
  const query = useQuery(useTRPC().stats.overview.queryOptions({ ...input, utcOffsetMinutes }, options));
  const empty = (
    <Card flush>
      <Empty icon={ChartColumn} title={t('empty.title')} action={<ButtonLink href="/">{t('empty.action')}</ButtonLink>}>
        {t('empty.next')}
      </Empty>
    </Card>
  );

  return (
    <Page title={t('title')} question={t('question')} answer={query.data && <Answer overview={query.data} />}>
      <FilterBar />
      <QueryState query={query} rows={8}>
        {(overview) => (hasTraffic(overview) ? <Dashboard overview={overview} /> : empty)}
      </QueryState>
    </Page>
  );
}
