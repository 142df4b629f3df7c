'use client';
import { useMutation, useQuery } from '@tanstack/react-query';
import { OctagonPause, Play } from 'lucide-react';
import { useMayOperate } from '@/components/access/use-me';
import { useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { Badge, Button, Tooltip } from '@/components/ui';
import { messages } from './messages';

/** Stopping is one click and reaches every project: in an incident nobody should have to find the right one. */
export function StopSwitch() {
  const t = useT(messages);
  const { policy } = useTRPC();
  const projectId = useProject();
  const mayOperate = useMayOperate();
  const { data: projects = [] } = useQuery(policy.stopped.queryOptions({ projectId }, { refetchInterval: 2000 }));
  const { mutate, isPending } = useMutation(policy.setStopped.mutationOptions());
  const stopped = projects.filter((project) => project.stopped);
  const isStopped = stopped.some(({ id }) => id === projectId);
  const set = (stopped: boolean, everyProject: boolean) => () => mutate({ projectId, stopped, everyProject });
  return (
    <div className="flex flex-wrap items-center gap-2">
      <span role="status" className="empty:hidden">
        {stopped.length > 0 && (
          <Badge tone={isStopped ? 'danger' : 'warning'}>
            <OctagonPause aria-hidden />
            {isStopped ? t('stop.stopped') : t('stop.elsewhere', { count: stopped.length })}
          </Badge>
        )}
      </span>
      {mayOperate && isStopped && (
        <Button size="sm" icon={Play} disabled={isPending} onClick={set(false, false)}>
          {t('stop.resume')}
        </Button>
      )}
      {mayOperate && stopped.some(({ id }) => id !== projectId) && (
        <Button size="sm" variant="ghost" disabled={isPending} onClick={set(false, true)}>
          {t('stop.resumeAll')}
        </Button>
      )}
      {mayOperate && stopped.length < projects.length && (
        <Tooltip content={t('stop.about')}>
          <Button size="sm" variant="danger" icon={OctagonPause} busy={isPending} onClick={set(true, true)}>
            {t('stop.stop')}
          </Button>
        </Tooltip>
      )}
    </div>
  );
}
