import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useHref, useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, ButtonLink, Notice } from '@/components/ui';
import { ByTool } from './by-tool';
import { Contention } from './contention';
import { Files } from './files';
import { Headline } from './headline';
import { Intake } from './intake';
import { messages } from './messages';
import { OtherWays } from './other-ways';
import { Progress } from './progress';
import { Runs } from './runs';
import { Threshold } from './threshold';
import { ToolPicker } from './tool-picker';
import type { Overview } from './types';
import { Verdict } from './verdict';

export function Workbench({ overview, mayEdit }: { overview: Overview; mayEdit: boolean }) {
  const t = useT(messages);
  const trpc = useTRPC();
  const href = useHref();
  const projectId = useProject();
  const queries = useQueryClient();
  const { files, latest, job, threshold, capturePayloads } = overview;
  // Each stays pending until the job that it started is on screen.
  const refresh = () => queries.invalidateQueries(trpc.imports.overview.queryFilter());
  const train = useMutation(trpc.imports.trainAndApply.mutationOptions({ onSuccess: refresh }));
  const assess = useMutation(
    trpc.imports.assess.mutationOptions({ onMutate: () => train.reset(), onSuccess: refresh }),
  );
  const cancel = useMutation(trpc.imports.cancel.mutationOptions({ onMutate: () => train.reset() }));
  useEffect(() => void queries.invalidateQueries(trpc.imports.runs.queryFilter()), [latest?.at, queries, trpc]);

  const busy = Boolean(job && !job.error) || assess.isPending || train.isPending;
  const disabled = busy || !mayEdit;
  const report = latest?.report;
  const replayed = report?.replayed;
  const onCancel = mayEdit ? () => cancel.mutate({ projectId }) : undefined;
  const picker = report && report.tools.length > 0 && (
    <ToolPicker
      key={`tools ${latest.at}`}
      report={report}
      disabled={disabled}
      onReplay={(choice) => assess.mutate({ projectId, ...choice })}
    />
  );

  return (
    <>
      {mayEdit ? (
        <Intake overview={overview} busy={busy} onNews={() => assess.mutate({ projectId })} />
      ) : (
        <Notice>{t('viewOnly')}</Notice>
      )}
      {job && !job.error && <Progress label={t(`stage.${job.stage}`)} share={job.share} onCancel={onCancel} />}
      {job?.error && (
        <Notice
          tone="danger"
          title={t(`failed.${job.kind}`)}
          action={
            onCancel && (
              <Button size="sm" onClick={onCancel}>
                {t('dismiss')}
              </Button>
            )
          }
        >
          {job.error}
        </Notice>
      )}
      {!busy && files.length > 0 && (latest?.outdated ?? true) && (
        <Notice
          action={
            mayEdit && (
              <Button size="sm" variant="primary" onClick={() => assess.mutate({ projectId })}>
                {t('replayNow')}
              </Button>
            )
          }
        >
          {t(latest ? 'outdated' : 'unreplayed')}
        </Notice>
      )}
      {train.isSuccess && !job && (
        <Notice
          tone="commit"
          action={
            <ButtonLink size="sm" href={href('/tools')}>
              {t('toTools')}
            </ButtonLink>
          }
        >
          {t('applied', { threshold })}
        </Notice>
      )}
      {!capturePayloads && <Notice tone="warning">{t('captureOff')}</Notice>}
      {report?.verdict.caveats.map(
        (caveat) =>
          caveat !== 'no-read-only-tools' && (
            <Notice key={caveat} tone="warning">
              {t(`caveat.${caveat}`)}
            </Notice>
          ),
      )}
      {replayed && (
        <>
          <Headline replayed={replayed} />
          <div className="grid gap-4 lg:grid-cols-[2fr_3fr]">
            <Verdict report={report} />
            <Threshold
              key={latest?.at}
              replayed={replayed}
              present={threshold}
              disabled={disabled}
              onApply={(settings) => train.mutate({ projectId, ...settings })}
            />
          </div>
          {replayed.contention && <Contention contention={replayed.contention} />}
          <ByTool rows={replayed.byTool} />
        </>
      )}
      {picker}
      {report && report.recordings > 0 && <Runs />}
      {files.length > 0 && <Files files={files} disabled={disabled} />}
      <OtherWays />
    </>
  );
}
