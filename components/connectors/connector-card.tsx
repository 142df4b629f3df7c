import { useMutation } from '@tanstack/react-query';
import { Pencil, RefreshCw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Confirm } from '@/components/access/confirm';
import { useProject, useTRPC, useTRPCClient } from '@/components/api';
import { useT } from '@/components/i18n';
import { Badge, Card, IconButton, Notice } from '@/components/ui';
import { draftOf } from './editor/draft';
import type { Editing } from './editor/editor';
import { messages } from './messages';
import { ToolTable } from './tool-table';
import { TryDialog } from './try-dialog';
import type { ConnectorSummary, ToolSummary } from './types';

interface Props {
  connector: ConnectorSummary;
  mayOperate: boolean;
  onEdit: (editing: Editing) => void;
}

export function ConnectorCard({ connector, mayOperate, onEdit }: Props) {
  const [t, trpc, client, projectId] = [useT(messages), useTRPC(), useTRPCClient(), useProject()];
  const { name, kind, address, version, error } = connector;
  const [trying, setTrying] = useState<ToolSummary>();
  const [isRemoving, setRemoving] = useState(false);
  const relist = useMutation(trpc.connectors.relist.mutationOptions());
  const remove = useMutation(trpc.connectors.remove.mutationOptions());
  const edit = useMutation({
    mutationFn: () => client.connectors.definition.query({ projectId, name }),
    onSuccess: (stored) => onEdit({ draft: draftOf(stored.definition), version: stored.version }),
  });

  return (
    <Card
      flush
      title={name}
      description={<span className="font-mono text-xs wrap-anywhere">{address}</span>}
      actions={
        <>
          <Badge>{t(`kind.${kind}`)}</Badge>
          {version === undefined && <Badge>{t('fromFile')}</Badge>}
          {mayOperate && kind.startsWith('mcp') && (
            <IconButton
              icon={RefreshCw}
              label={t('relist')}
              busy={relist.isPending}
              onClick={() => relist.mutate({ projectId, name })}
            />
          )}
          {mayOperate && version !== undefined && (
            <>
              <IconButton icon={Pencil} label={t('edit')} onClick={() => edit.mutate()} />
              <IconButton icon={Trash2} label={t('remove')} onClick={() => setRemoving(true)} />
            </>
          )}
        </>
      }
    >
      {error && (
        <div className="p-4">
          <Notice tone="danger" title={t('broken')}>
            {error}
          </Notice>
        </div>
      )}
      {(!error || connector.tools.length > 0) && (
        <ToolTable connector={connector} onTry={mayOperate ? setTrying : undefined} />
      )}
      {trying && <TryDialog tool={trying} onClose={() => setTrying(undefined)} />}
      {isRemoving && version !== undefined && (
        <Confirm
          title={t('removeTitle', { name })}
          description={t('removeHelp')}
          action={t('remove')}
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ projectId, name, version })}
          onClose={() => setRemoving(false)}
        />
      )}
    </Card>
  );
}
