'use client';
import { TZDate } from '@date-fns/tz';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useTRPCClient } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Button, download, Input, Segmented, Select } from '@/components/ui';
import { RANGE_NAMES, RANGES, useFilter } from './filter';
import { messages } from './messages';

const FILE_TYPES = { csv: 'text/csv', json: 'application/json' };

/** A time as a `datetime-local` input has it. */
const textOf = (at: number, timeZone: string) => new TZDate(at, timeZone).toISOString().slice(0, 16);

function timeOf(text: string, timeZone: string) {
  const [year = NaN, month = NaN, day = NaN, hour = NaN, minute = NaN] = text.split(/\D/).map(Number);
  // A year that is still being typed reads as one long ago.
  return year >= 1970 ? +new TZDate(year, month - 1, day, hour, minute, timeZone) : NaN;
}

function TimeInput({ label, at, onChange }: { label: string; at: number; onChange: (at: number) => void }) {
  const { timeZone } = useFormat();
  function accept(text: string) {
    const typed = timeOf(text, timeZone);
    if (typed > 0) onChange(typed);
  }
  const value = Math.abs(at) < 2.5e14 ? textOf(at, timeZone) : '';
  return (
    <Input
      key={timeZone}
      type="datetime-local"
      aria-label={label}
      defaultValue={value}
      onChange={(event) => accept(event.target.value)}
    />
  );
}

export function FilterBar() {
  const t = useT(messages);
  const client = useTRPCClient();
  const { state, set, input, known, timeZone } = useFilter();
  const save = useMutation({
    async mutationFn(format: keyof typeof FILE_TYPES) {
      const text = await client.stats.export.query({ ...input, timeZone, format });
      download(`forerun-${input.projectId}.${format}`, text, FILE_TYPES[format]);
    },
  });

  function chooseRange(range: keyof typeof RANGES | 'custom') {
    const to = Math.ceil(Date.now() / 60_000) * 60_000;
    void set(range === 'custom' ? { from: to - RANGES[state.range], to } : { range, from: null, to: null });
  }

  const choice = (name: 'agent' | 'tool', names: string[] = []) => (
    <Select
      aria-label={t(`filter.${name}`)}
      className="max-w-56"
      value={state[name] ?? ''}
      onChange={(value) => void set({ [name]: value || null })}
      options={[...new Set(['', ...names, state[name] ?? ''])].map((value) => ({
        value,
        label: value || t(`filter.every.${name}`),
      }))}
    />
  );

  return (
    <div className="flex flex-wrap items-center gap-2">
      <Segmented
        label={t('filter.range')}
        value={state.from === null ? state.range : 'custom'}
        onChange={chooseRange}
        options={[...RANGE_NAMES, 'custom' as const].map((value) => ({ value, label: t(`ranges.${value}`) }))}
      />
      {state.from !== null && (
        <TimeInput
          label={t('filter.from')}
          at={state.from}
          onChange={(from) => void set({ from }, { history: 'replace' })}
        />
      )}
      {state.to !== null && (
        <TimeInput label={t('filter.to')} at={state.to} onChange={(to) => void set({ to }, { history: 'replace' })} />
      )}
      {choice('agent', known.data?.agents)}
      {choice('tool', known.data?.tools)}
      <span className="ml-auto flex gap-2">
        {(['csv', 'json'] as const).map((format) => (
          <Button
            key={format}
            icon={Download}
            busy={save.isPending && save.variables === format}
            onClick={() => save.mutate(format)}
          >
            {t(`export.${format}`)}
          </Button>
        ))}
      </span>
    </div>
  );
}
