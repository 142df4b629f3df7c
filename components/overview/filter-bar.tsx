'use client';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useTRPCClient } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, download, Input, Segmented, Select } from '@/components/ui';
import { RANGE_NAMES, RANGES, useFilter } from './filter';
import { messages } from './messages';

const FILE_TYPES = { csv: 'text/csv', json: 'application/json' };

/** A time as a `datetime-local` input has it. */
const localText = (at: number) => new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function TimeInput({ label, at, onChange }: { label: string; at: number; onChange: (at: number) => void }) {
  function accept(text: string) {
    const typed = Date.parse(text);
    // A year that is still being typed reads as one long ago.
    if (typed > 0) onChange(typed);
  }
  const value = Math.abs(at) < 2.5e14 ? localText(at) : '';
  return (
    <Input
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
  const { state, set, input, known, utcOffsetMinutes } = useFilter();
  const save = useMutation({
    async mutationFn(format: keyof typeof FILE_TYPES) {
      const text = await client.stats.export.query({ ...input, utcOffsetMinutes, format });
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
