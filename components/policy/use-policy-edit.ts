import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useProject, useTRPC, type Inputs } from '@/components/api';
import { useT } from '@/components/i18n';
import { toast } from '@/components/ui';
import { messages } from './messages';

type Settings = Inputs['policy']['edit']['settings'];

/** Unsaved edits, by project and form, so that a look at another tab or tool does not lose them. */
const unsaved = new Map<string, { draft: object; baseVersion?: number }>();

/** A draft that remembers the version it began from, so that saving it cannot overwrite someone else's change. */
export function usePolicyEdit<Draft extends object>(form: string, version: number) {
  const t = useT(messages);
  const trpc = useTRPC();
  const queries = useQueryClient();
  const projectId = useProject();
  const key = JSON.stringify([projectId, form]);
  const [edit, setEdit] = useState<{ draft: Partial<Draft>; baseVersion?: number }>(unsaved.get(key) ?? { draft: {} });
  useEffect(() => void unsaved.set(key, edit), [key, edit]);
  const save = useMutation(
    trpc.policy.edit.mutationOptions({
      meta: { showsError: true },
      async onSuccess(saved) {
        unsaved.delete(key);
        await Promise.all([trpc.policy, trpc.tools].map((router) => queries.invalidateQueries(router.pathFilter())));
        setEdit({ draft: {} });
        toast(t('saved', { version: saved.version }));
      },
      // The draft stays. Now that the form shows what the other person saved, saving again is a choice.
      onError: (error) => error.data?.code === 'CONFLICT' && setEdit(({ draft }) => ({ draft })),
    }),
  );
  return {
    draft: edit.draft,
    isDirty: Object.keys(edit.draft).length > 0,
    busy: save.isPending,
    error: save.error?.message,
    change: (part: Partial<Draft>) =>
      setEdit(({ draft, baseVersion = version }) => ({ draft: { ...draft, ...part }, baseVersion })),
    discard: () => {
      setEdit({ draft: {} });
      save.reset();
    },
    save: (settings: Settings) => save.mutate({ projectId, settings, baseVersion: edit.baseVersion ?? version }),
  };
}
