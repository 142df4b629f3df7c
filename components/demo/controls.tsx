import { useMutation, useQuery } from '@tanstack/react-query';
import { Layers } from 'lucide-react';
import Link from 'next/link';
import { useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Button, Meter, Segmented, Tooltip } from '@/components/ui';
import { messages } from './messages';

const MODES = ['normal', 'slow', 'overloaded'] as const;

function useStatus() {
  return useQuery({
    ...useTRPC().demo.status.queryOptions(),
    refetchInterval: ({ state: { data } }) => (data?.batch?.running || data?.conditions.until ? 700 : false),
  }).data;
}

export function ConditionsControl() {
  const t = useT(messages);
  const format = useFormat();
  const conditions = useStatus()?.conditions;
  const set = useMutation(useTRPC().demo.setConditions.mutationOptions());
  return (
    <div className="flex flex-wrap items-center gap-2">
      <span className="text-muted text-xs">{t('services')}</span>
      <Segmented
        label={t('services')}
        value={conditions?.mode ?? 'normal'}
        options={MODES.map((mode) => ({ value: mode, label: t(`mode.${mode}`) }))}
        onChange={(mode) => set.mutate({ mode })}
      />
      <span role="status" className="text-warning text-xs">
        {conditions?.until !== undefined && t('modeUntil', { time: format.time(conditions.until) })}
      </span>
    </div>
  );
}

export function BatchControl() {
  const t = useT(messages);
  const batch = useStatus()?.batch;
  const start = useMutation(useTRPC().demo.startBatch.mutationOptions());
  const progress = batch && t('batchProgress', { done: batch.done, total: batch.total, failed: batch.failed });
  return (
    <>
      {batch && progress && (
        <div className="flex flex-col gap-1.5 text-xs tabular-nums">
          <p>
            {progress} ·{' '}
            <Link href="/overview" className="link">
              {t('seeOverview')}
            </Link>
          </p>
          <Meter label={progress} share={batch.done / batch.total} />
        </div>
      )}
      <Tooltip content={t('batchHint')}>
        <Button icon={Layers} busy={start.isPending || batch?.running} onClick={() => start.mutate()}>
          {t('batch')}
        </Button>
      </Tooltip>
    </>
  );
}
