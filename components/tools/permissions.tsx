import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { Confirm } from '@/components/access/confirm';
import { useMayOperate } from '@/components/access/use-me';
import { useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { Badge, Button, Notice, OutcomeBadge, Switch } from '@/components/ui';
import { messages } from './messages';
import type { ListedTool } from './types';

interface PermissionProps {
  tool: ListedTool;
  version: number;
}

function useDecision(procedure: 'allowSpeculative' | 'declareReadOnly', { tool, version }: PermissionProps) {
  const { tools } = useTRPC();
  const queries = useQueryClient();
  const projectId = useProject();
  // Pending until the list has the new state, so that the switch does not flick back in between.
  const decision = useMutation(
    tools[procedure].mutationOptions({ onSuccess: () => queries.invalidateQueries(tools.list.queryFilter()) }),
  );
  const { name, identity } = tool.declared;
  const decide = (value: boolean) => decision.mutate({ projectId, tool: name, identity, value, baseVersion: version });
  return { decide, pending: decision.isPending ? decision.variables.value : undefined };
}

export function AllowSwitch(props: PermissionProps) {
  const t = useT(messages);
  const mayOperate = useMayOperate();
  const { decide, pending } = useDecision('allowSpeculative', props);
  const { declared, effective } = props.tool;
  return (
    <Switch
      hideLabel
      label={t('allow', { tool: declared.name })}
      checked={pending ?? effective.allowSpeculative}
      disabled={!mayOperate || !effective.readOnly}
      onChange={(value) => pending === undefined && decide(value)}
    />
  );
}

export function KindBadge({ tool: { declared, effective } }: Pick<PermissionProps, 'tool'>) {
  const t = useT(messages);
  if (effective.readOnly) return <Badge tone="call">{t('readOnly')}</Badge>;
  return <OutcomeBadge outcome="write">{declared.readOnly === false ? undefined : t('undeclared')}</OutcomeBadge>;
}

export function DeclareButton(props: PermissionProps) {
  const t = useT(messages);
  const mayOperate = useMayOperate();
  const { decide, pending } = useDecision('declareReadOnly', props);
  // What the operator was asked about, so that a tool that changes under the open question is not the one declared.
  const [askedAbout, setAskedAbout] = useState<string>();
  const { declared, effective } = props.tool;
  if (!mayOperate || declared.readOnly === false) return null;
  return (
    <>
      <Button
        size="sm"
        busy={pending !== undefined}
        onClick={() => (effective.readOnly ? decide(false) : setAskedAbout(declared.identity))}
      >
        {t(effective.readOnly ? 'treatAsWrite' : 'declare')}
      </Button>
      {askedAbout === declared.identity && (
        <Confirm
          variant="primary"
          title={t('declareTitle', { tool: declared.name })}
          description={declared.description}
          action={t('declareConfirm')}
          busy={false}
          onClose={() => setAskedAbout(undefined)}
          onConfirm={() => {
            setAskedAbout(undefined);
            decide(true);
          }}
        >
          <Notice tone="warning">{t('declareWarning')}</Notice>
          <p className="text-muted">{t('declareNext')}</p>
        </Confirm>
      )}
    </>
  );
}
