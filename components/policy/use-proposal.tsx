import { useMutation } from '@tanstack/react-query';
import { Confirm } from '@/components/access/confirm';
import { useProject, useTRPC, type Inputs } from '@/components/api';
import { useT } from '@/components/i18n';
import { Notice, toast } from '@/components/ui';
import { ChangeList } from './change-list';
import { messages } from './messages';

/** An import, a revert or a restore: shows what it would change, and applies it on a yes. */
export function useProposal() {
  const t = useT(messages);
  const { policy } = useTRPC();
  const projectId = useProject();
  const preview = useMutation(policy.preview.mutationOptions());
  const apply = useMutation(
    policy.adopt.mutationOptions({
      onSuccess: ({ version }) => toast(t('saved', { version })),
      onSettled: () => preview.reset(),
    }),
  );
  const propose = (proposal: Inputs['policy']['preview']['proposal']) => preview.mutate({ projectId, proposal });
  if (!preview.data) return { propose, dialog: null };

  const { proposal } = preview.variables;
  const { changes, withheld, baseVersion } = preview.data;
  const dialog = (
    <Confirm
      shape="wide"
      variant="primary"
      title={
        proposal.action === 'import'
          ? t('confirm.import')
          : t(`confirm.${proposal.action}`, { version: proposal.version })
      }
      action={t('apply')}
      busy={apply.isPending}
      disabled={!changes.length}
      onConfirm={() => apply.mutate({ projectId, proposal, baseVersion })}
      onClose={preview.reset}
    >
      {withheld.length > 0 && (
        <Notice tone="warning" title={t('withheld.title')}>
          {withheld.map(({ tool, reason }) => (
            <p key={tool}>{t(`withheld.${reason}`, { tool })}</p>
          ))}
        </Notice>
      )}
      {changes.length ? <ChangeList changes={changes} /> : <p className="text-muted">{t('noChange')}</p>}
    </Confirm>
  );
  return { propose, dialog };
}
