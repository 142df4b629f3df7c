'use client';
import { useRouter } from 'next/navigation';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { outcomeMessages, useT } from '@/components/i18n';
import { Card, chart, ChartLegend } from '@/components/ui';
import { useDrill, type Overview, type ToolRow } from './filter';
import { messages } from './messages';
import { CLICKABLE, useScale, type Series, type Unit } from './scale';

const TOOLS_DRAWN = 8;
const MAX_LABEL = 22;

interface ToolChartProps {
  title: string;
  overview: Overview;
  tools: ToolRow[];
  series: Series<ToolRow>[];
  unit: Unit;
}

function ToolChart({ title, overview, tools, series, unit }: ToolChartProps) {
  const t = useT(messages);
  const router = useRouter();
  const drill = useDrill(overview);
  const rows = tools.slice(0, TOOLS_DRAWN);
  const { show, axis } = useScale(
    unit,
    Math.max(0, ...rows.flatMap((row) => series.map(({ value }) => value(row) ?? 0))),
  );

  return (
    <Card title={title} description={tools.length > rows.length && t('charts.top', { count: rows.length })}>
      <ResponsiveContainer height={40 + 28 * rows.length} className="**:cursor-pointer">
        <BarChart
          {...CLICKABLE}
          layout="vertical"
          data={rows}
          margin={{ ...chart.margin, right: 24 }}
          barGap={1}
          aria-label={title}
          onClick={({ activeLabel }) => activeLabel !== undefined && router.push(drill({ tool: String(activeLabel) }))}
        >
          <CartesianGrid {...chart.grid} vertical horizontal={false} />
          <XAxis {...chart.xAxis} {...axis} minTickGap={8} />
          <YAxis
            {...chart.yAxis}
            type="category"
            dataKey="tool"
            width={140}
            interval={0}
            tickFormatter={(tool: string) => (tool.length > MAX_LABEL ? `${tool.slice(0, MAX_LABEL - 1)}…` : tool)}
          />
          <Tooltip {...chart.tooltip} formatter={(value) => show(Number(value))} />
          {series.map(({ label, tone, value }) => (
            <Bar key={label} {...chart.bar(tone)} maxBarSize={14} name={label} dataKey={value} />
          ))}
        </BarChart>
      </ResponsiveContainer>
      <ChartLegend items={series} />
    </Card>
  );
}

export function ToolCharts({ overview, tools }: Pick<ToolChartProps, 'overview' | 'tools'>) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const most = (counter: 'reads' | 'savedMs') => tools.toSorted((a, b) => b.figures[counter] - a.figures[counter]);

  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <ToolChart
        title={t('charts.toolRates')}
        overview={overview}
        tools={most('reads')}
        unit="percent"
        series={[
          { label: words('figure.hitRate'), tone: 'commit', value: ({ figures }) => figures.hitRate },
          { label: words('figure.coverage'), tone: 'call', value: ({ figures }) => figures.coverage },
        ]}
      />
      <ToolChart
        title={t('charts.toolSaved')}
        overview={overview}
        tools={most('savedMs')}
        unit="duration"
        series={[{ label: words('figure.timeSaved'), tone: 'commit', value: ({ figures }) => figures.savedMs }]}
      />
    </div>
  );
}
