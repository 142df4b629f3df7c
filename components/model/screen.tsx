'use client';
import { useQuery } from '@tanstack/react-query';
import { Waypoints } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useMemo } from 'react';
import { useHref, useProject, useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { ButtonLink, Card, Empty, Page, QueryState, Segmented, Select } from '@/components/ui';
import { Calibration } from './calibration';
import { TransitionGraph } from './graph';
import { TransitionMatrix } from './matrix';
import { messages } from './messages';
import { Projections } from './projections';
import { among, busiestTools, type Model } from './transitions';

/** Past these a graph cannot be read, and its layout takes long. Choosing a tool shows the rest. */
const MAX_TOOLS = 24;
const MAX_EDGES = 80;
const FLOORS = ['0', '0.1', '0.25', '0.5'] as const;

function Learned({ model, focus }: { model: Model; focus: string | null }) {
  const t = useT(messages);
  const format = useFormat();
  const [floor, setFloor] = useQueryState('floor', parseAsStringLiteral(FLOORS).withDefault('0.1'));
  const { tools, shown, drawn } = useMemo(() => {
    const tools = busiestTools(model.transitions, MAX_TOOLS, focus);
    const shown = among(model.transitions, tools);
    const likely = shown.filter(({ probability }) => probability >= Number(floor));
    return { tools, shown, drawn: likely.sort((a, b) => b.count - a.count).slice(0, MAX_EDGES) };
  }, [model, focus, floor]);
  const floors = FLOORS.map((value) => ({
    value,
    label: Number(value) ? `≥ ${format.percent(Number(value))}` : t('graph.all'),
  }));

  return (
    <>
      <Card
        title={t('graph.title')}
        description={t('graph.note', { drawn: drawn.length, all: model.transitions.length })}
        actions={
          <Segmented
            label={t('graph.floor')}
            value={floor}
            onChange={(value) => void setFloor(value)}
            options={floors}
          />
        }
      >
        {drawn.length ? (
          <TransitionGraph transitions={drawn} focus={focus} />
        ) : (
          <p className="text-muted">{t('graph.none')}</p>
        )}
      </Card>
      <Card flush title={t('matrix.title')} description={t('matrix.note', { count: tools.length })}>
        <TransitionMatrix transitions={shown} tools={tools} />
      </Card>
      <div className="grid gap-4 xl:grid-cols-[2fr_1fr]">
        <Projections rules={model.projections.filter(({ tool }) => focus === null || tool === focus)} />
        <Calibration bands={model.calibration} />
      </div>
    </>
  );
}

export function ModelScreen() {
  const t = useT(messages);
  const href = useHref();
  const [focus, setFocus] = useQueryState('tool');
  const query = useQuery(
    useTRPC().model.describe.queryOptions({ projectId: useProject() }, { refetchInterval: 15_000 }),
  );
  const { episodes = 0, transitions = [], projections = [] } = query.data ?? {};
  const isEmpty = transitions.length + projections.length === 0;
  const tools = ['', ...busiestTools(transitions, Infinity, null).sort()];

  const chooser = (
    <Select
      aria-label={t('tool')}
      value={focus ?? ''}
      onChange={(tool) => void setFocus(tool || null)}
      options={tools.map((value) => ({ value, label: value || t('allTools') }))}
    />
  );
  const empty = (
    <Card flush>
      <Empty
        icon={Waypoints}
        title={t('empty.title')}
        action={<ButtonLink href={href('/imports')}>{t('empty.action')}</ButtonLink>}
      >
        {t('empty.next')}
      </Empty>
    </Card>
  );

  return (
    <Page
      title={t('title')}
      question={t('question')}
      answer={!isEmpty && t('answer', { episodes, transitions: transitions.length, rules: projections.length })}
      actions={!isEmpty && chooser}
    >
      <QueryState query={query} rows={8}>
        {(model) => (isEmpty ? empty : <Learned model={model} focus={focus} />)}
      </QueryState>
    </Page>
  );
}
