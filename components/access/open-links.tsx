import { useMutation } from '@tanstack/react-query';
import { useTRPC, type Outputs } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Button, Card, DataTable } from '@/components/ui';
import { messages } from './messages';

export function OpenLinks({ invitations }: Pick<Outputs['access']['users'], 'invitations'>) {
  const t = useT(messages);
  const format = useFormat();
  const withdraw = useMutation(useTRPC().access.withdrawInvitation.mutationOptions());
  return (
    <Card flush title={t('openLinks')}>
      <DataTable
        label={t('openLinks')}
        rows={invitations}
        rowKey={({ id }) => id}
        columns={[
          { id: 'email', header: t('email'), cell: ({ email }) => email },
          { id: 'role', header: t('role'), cell: ({ role }) => t(`roles.${role}`) },
          { id: 'by', header: t('by'), cell: ({ invitedBy }) => invitedBy },
          { id: 'expires', header: t('expires'), cell: ({ expiresAt }) => format.dayAndTime(expiresAt) },
          {
            id: 'actions',
            header: t('actions'),
            numeric: true,
            cell: ({ id }) => (
              <Button size="sm" onClick={() => withdraw.mutate({ id })}>
                {t('withdraw')}
              </Button>
            ),
          },
        ]}
      />
    </Card>
  );
}
