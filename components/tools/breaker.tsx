import { useMutation } from '@tanstack/react-query';
import { useMayOperate } from '@/components/access/use-me';
import { useProject, useTRPC } from '@/components/api';
import { outcomeMessages, useFormat, useT } from '@/components/i18n';
import { Button, Facts } from '@/components/ui';
import { messages } from './messages';
import type { ListedTool } from './types';

export function Breaker({ tool: { declared, health } }: { tool: ListedTool }) {
  const t = useT(messages);
  const words = useT(outcomeMessages);
  const format = useFormat();
  const projectId = useProject();
  const mayOperate = useMayOperate();
  const reset = useMutation(useTRPC().tools.resetBreaker.mutationOptions());
  if (!health) return <p className="text-muted">{t('noHealth')}</p>;
  return (
    <div className="flex items-start justify-between gap-4">
      <Facts
        items={[
          [t('columns.state'), words(`breaker.${health.state}`)],
          [t('cause'), health.cause],
          [t('inFlightLimit'), format.number(health.inFlightLimit)],
          [t('usualLatency'), format.duration(health.baselineMs)],
        ]}
      />
      {mayOperate && health.state !== 'closed' && (
        <Button size="sm" busy={reset.isPending} onClick={() => reset.mutate({ projectId, tool: declared.name })}>
          {t('resetBreaker')}
        </Button>
      )}
    </div>
  );
}
