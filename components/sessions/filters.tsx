import { DISCARD_REASONS, SKIP_REASONS } from '@forerun/engine/events';
import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { useQueryStates } from 'nuqs';
import { sessionFilters, useProject, useTRPC } from '@/components/api';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Button, Input, Select } from '@/components/ui';
import { messages } from './messages';

const HOUR_MS = 3_600_000;
const SINCE_MS = { hour: HOUR_MS, day: 24 * HOUR_MS, week: 7 * 24 * HOUR_MS };
const PERIODS = ['hour', 'day', 'week'] as const;
const COUNTED = ['commits', 'discards', 'modelCommits', 'modelDiscards', 'auditsDiffered'] as const;
const REASONED = [
  ['miss', ['wrong-arguments', 'not-predicted', ...SKIP_REASONS, ...DISCARD_REASONS]],
  ['discard', DISCARD_REASONS],
  ['skip', SKIP_REASONS],
] as const;
const LOST_TO = /^lostTo:(.*)/s;

const named = (names: string[] = []) => names.map((name) => ({ value: name, label: name }));

export function Filters() {
  const t = useT(messages);
  const shared = useT(outcomeMessages);
  const format = useFormat();
  const [filters, setFilters] = useQueryStates(sessionFilters);
  const known = useQuery(useTRPC().stats.dimensions.queryOptions({ projectId: useProject() })).data;
  const { from, to, search, importId, control } = filters;

  const outcomes = [
    ...COUNTED.map((value) => ({ value, label: t(`outcome.${value}`) })),
    ...REASONED.flatMap(([kind, reasons]) =>
      reasons.map((reason) => ({
        value: `${kind}:${reason}`,
        label: t(`outcome.${kind}`, { reason: shared(`reason.${reason}`) }),
      })),
    ),
  ];

  function choice(name: 'agent' | 'tool' | 'outcome', offered: { value: string; label: string }[]) {
    const value = filters[name] ?? '';
    const options = [{ value: '', label: t(`any.${name}`) }, ...offered];
    // A link may carry a value that is not on offer, and a filter that applies must show.
    const write = LOST_TO.exec(value)?.[1];
    if (!options.some((option) => option.value === value))
      options.push({ value, label: write ? t('outcome.lostTo', { reason: write }) : value });
    return (
      <Select
        aria-label={t(`filter.${name}`)}
        value={value}
        options={options}
        onChange={(next) => void setFilters({ [name]: next || null })}
        className="w-40 max-sm:grow"
      />
    );
  }

  const ends = { from: format.dayAndTime(from), to: format.dayAndTime(to) };
  const range = from === null ? to !== null && t('until', ends) : t(to === null ? 'from' : 'between', ends);
  const chip = (name: string, without: Partial<typeof filters>) => (
    <Button aria-label={t('remove', { name })} onClick={() => void setFilters(without)}>
      {name}
      <X aria-hidden />
    </Button>
  );

  return (
    <form
      role="search"
      className="flex flex-wrap items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        void setFilters({ search: (new FormData(event.currentTarget).get('search') as string).trim() || null });
      }}
    >
      <Input
        key={search}
        name="search"
        type="search"
        defaultValue={search ?? ''}
        aria-label={t('search')}
        placeholder={t('searchHint')}
        onChange={({ target }) => target.value === '' && void setFilters({ search: null })}
        className="w-60 max-sm:w-full"
      />
      {range ? (
        chip(range, { from: null, to: null })
      ) : (
        <Select
          aria-label={t('filter.time')}
          value=""
          options={[
            { value: '' as const, label: t('any.time') },
            ...PERIODS.map((value) => ({ value, label: t(`since.${value}`) })),
          ]}
          onChange={(period) => period && void setFilters({ from: Date.now() - SINCE_MS[period] })}
          className="w-40 max-sm:grow"
        />
      )}
      {choice('agent', named(known?.agents))}
      {choice('tool', named(known?.tools))}
      {choice('outcome', outcomes)}
      {importId !== null && chip(t('imported'), { importId: null })}
      {control !== null && chip(t(control ? 'control' : 'notControl'), { control: null })}
    </form>
  );
}
