import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useMayOperate } from '@/components/access/use-me';
import { useProject, useSessionsHref, useTRPC } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { SettingsForm } from '@/components/policy/settings-form';
import { Button, ButtonLink, Dialog, Facts, JsonView, Notice } from '@/components/ui';
import { Breaker } from './breaker';
import { messages } from './messages';
import { AllowSwitch, DeclareButton, KindBadge } from './permissions';
import { StateBadge, stateOf } from './state-badge';
import type { ListedTool } from './types';

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="flex flex-col gap-3 border-t pt-4 first:border-0 first:pt-0">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </section>
  );
}

interface ToolPanelProps {
  tool: ListedTool;
  version: number;
  stopped: boolean;
  onClose: () => void;
}

export function ToolPanel({ tool, version, stopped, onClose }: ToolPanelProps) {
  const t = useT(messages);
  const format = useFormat();
  const { tools } = useTRPC();
  const sessionsHref = useSessionsHref();
  const mayOperate = useMayOperate();
  const { name, description, source, upstream, changedAt, namesakes, readOnly } = tool.declared;
  const named = { projectId: useProject(), tool: name };
  const { data: schema } = useQuery(tools.schema.queryOptions(named));
  const forget = useMutation(tools.forget.mutationOptions({ onSuccess: onClose }));
  return (
    <Dialog open shape="side" onClose={onClose} title={<span className="font-mono">{name}</span>}>
      <Section title={t('permission')}>
        <div className="grid grid-cols-[auto_1fr_auto] items-center justify-items-start gap-x-4 gap-y-2">
          <span className="text-muted">{t('columns.kind')}</span>
          <KindBadge tool={tool} />
          <span className="justify-self-end">
            <DeclareButton tool={tool} version={version} />
          </span>
          <span className="text-muted">{t('columns.speculate')}</span>
          <StateBadge tool={tool} stopped={stopped} />
          <span className="justify-self-end">
            <AllowSwitch tool={tool} version={version} />
          </span>
        </div>
        <p className="text-muted">{readOnly === false ? t('lockedWrite') : t(`why.${stateOf(tool, stopped)}`)}</p>
        {tool.declared.suggestsReadOnly && !tool.effective.readOnly && <Notice>{t('suggestsReadOnly')}</Notice>}
        {namesakes.length > 0 && <Notice tone="warning">{t('namesakes', { sources: namesakes.join(', ') })}</Notice>}
      </Section>
      {tool.effective.readOnly && (
        <Section title={t('breaker')}>
          <Breaker tool={tool} />
        </Section>
      )}
      <Section title={t('settings')}>
        <p className="text-muted text-xs">{t('settingsAbout')}</p>
        <SettingsForm
          id={`tool ${name}`}
          version={version}
          saved={tool.overrides}
          inherited={tool.inherited}
          place={(values) => ({ tools: { [name]: values } })}
        >
          {(fields) =>
            fields(
              tool.effective.readOnly
                ? [
                    'threshold',
                    'timeoutMs',
                    'maxAgeMs',
                    'replicaLagMs',
                    'system',
                    'scopes',
                    'costPerCall',
                    'auditShare',
                    'maxWastedCallsPerHour',
                    'maxWastedCostPerHour',
                  ]
                : ['system', 'scopes'],
            )
          }
        </SettingsForm>
      </Section>
      <Section title={t('declaration')}>
        <Facts
          items={[
            [t('description'), description || undefined],
            [t('source'), source],
            [t('upstream'), upstream],
            [t('changedAt'), format.dateTime(changedAt)],
          ]}
        />
        {schema && <JsonView value={schema} />}
        <div className="flex flex-wrap gap-2">
          <ButtonLink href={sessionsHref({ tool: name })}>{t('itsSessions')}</ButtonLink>
          {mayOperate && source === 'link' && !tool.health && (
            <Button variant="danger" busy={forget.isPending} onClick={() => forget.mutate(named)}>
              {t('forget')}
            </Button>
          )}
        </div>
      </Section>
    </Dialog>
  );
}
