import { useMutation } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, Dialog, Notice, Segmented, toast } from '@/components/ui';
import { messages as screenMessages } from '../messages';
import type { SecretSummary } from '../types';
import { AddressFields } from './address-fields';
import { definitionOf, KINDS, newDraft, type Draft } from './draft';
import { messages } from './messages';
import { OpenApiFields } from './openapi-fields';
import { ToolFields } from './tool-fields';

/** A connector to edit, with the version that was read. A new one has none. */
export interface Editing {
  draft: Draft;
  version?: number;
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });

export function Editor({
  editing,
  secrets,
  onClose,
}: {
  editing: Editing;
  secrets: SecretSummary[];
  onClose: () => void;
}) {
  const [t, screen] = [useT(messages), useT(screenMessages)];
  const [trpc, projectId, formId] = [useTRPC(), useProject(), useId()];
  const [draft, setDraft] = useState(editing.draft);
  const { version } = editing;
  const isNew = version === undefined;
  const change = (fields: Partial<Draft>) => setDraft((current) => ({ ...current, ...fields }));
  const onSuccess = () => {
    toast(t('saved', { name: draft.name }));
    onClose();
  };
  const save = useMutation(trpc.connectors.save.mutationOptions({ meta: { showsError: true }, onSuccess }));

  return (
    <Dialog
      open
      shape="wide"
      onClose={onClose}
      title={isNew ? screen('add') : t('editTitle', { name: draft.name })}
      description={isNew ? undefined : t('lapses')}
      footer={
        <>
          <Button onClick={onClose}>{screen('cancel')}</Button>
          <Button variant="primary" type="submit" form={formId} busy={save.isPending}>
            {t('save')}
          </Button>
        </>
      }
    >
      <form
        id={formId}
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate({ projectId, version, definition: definitionOf(draft) });
        }}
      >
        {isNew && (
          <div>
            <Segmented
              label={t('kind')}
              value={draft.kind}
              options={KINDS.map((value) => ({ value, label: screen(`kind.${value}`) }))}
              onChange={(kind) => setDraft(newDraft(kind, draft.name))}
            />
          </div>
        )}
        {draft.kind === 'openapi' && <OpenApiFields draft={draft} onChange={change} />}
        <AddressFields draft={draft} isNew={isNew} secrets={secrets} onChange={change} />
        {(draft.kind === 'http' || draft.kind === 'sql') && (
          <ToolFields key={draft.kind} draft={draft} onChange={(tools) => change({ tools })} />
        )}
        {save.error && (
          <div className="whitespace-pre-wrap" ref={reveal}>
            <Notice tone="danger">{save.error.message}</Notice>
          </div>
        )}
      </form>
    </Dialog>
  );
}
