import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound, Trash2, UserPlus } from 'lucide-react';
import { useState } from 'react';
import { useTRPC, type Outputs } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import {
  Button,
  Card,
  CodeBlock,
  DataTable,
  Dialog,
  Field,
  IconButton,
  Input,
  QueryState,
  Select,
} from '@/components/ui';
import { Confirm } from './confirm';
import { Form } from './form';
import { messages } from './messages';
import { OpenLinks } from './open-links';

type User = Outputs['access']['users']['users'][number];

const ROLES = ['viewer', 'operator', 'admin'] as const;

export function People() {
  const t = useT(messages);
  const format = useFormat();
  const { access } = useTRPC();
  const people = useQuery(access.users.queryOptions());
  const [inviting, setInviting] = useState(false);
  const [invitedRole, setInvitedRole] = useState<User['role']>('viewer');
  const [leaving, setLeaving] = useState<User>();
  const invite = useMutation(access.invite.mutationOptions({ onSuccess: () => setInviting(false) }));
  const setRole = useMutation(access.setRole.mutationOptions());
  const remove = useMutation(access.removeUser.mutationOptions({ onSettled: () => setLeaving(undefined) }));
  const roles = ROLES.map((value) => ({ value, label: t(`roles.${value}`) }));

  const roleOf = ({ id, email, role }: User) => (
    <Select
      aria-label={t('roleOf', { email })}
      value={role}
      options={roles}
      onChange={(role) => setRole.mutate({ id, role })}
    />
  );
  const actionsOf = (user: User) => (
    <>
      <IconButton
        icon={KeyRound}
        label={t('resetPassword', { email: user.email })}
        onClick={() => invite.mutate(user)}
      />
      <IconButton icon={Trash2} label={t('removeUser', { email: user.email })} onClick={() => setLeaving(user)} />
    </>
  );
  const inviteButton = (
    <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
      {t('invite')}
    </Button>
  );

  return (
    <>
      <Card flush title={t('tabs.people')} description={t('rolesExplained')} actions={inviteButton}>
        <QueryState query={people}>
          {({ users }) => (
            <DataTable
              label={t('tabs.people')}
              rows={users}
              rowKey={({ id }) => id}
              columns={[
                { id: 'name', header: t('name'), cell: ({ name }) => name, sortBy: ({ name }) => name },
                { id: 'email', header: t('email'), cell: ({ email }) => email },
                { id: 'role', header: t('role'), cell: roleOf },
                { id: 'since', header: t('created'), cell: ({ createdAt }) => format.dayAndTime(createdAt) },
                { id: 'actions', header: t('actions'), numeric: true, cell: actionsOf },
              ]}
            />
          )}
        </QueryState>
      </Card>
      {!!people.data?.invitations.length && <OpenLinks invitations={people.data.invitations} />}
      <Dialog open={inviting} onClose={() => setInviting(false)} title={t('invite')}>
        <Form
          submit={t('makeLink')}
          busy={invite.isPending}
          onSubmit={(valueOf) => invite.mutate({ email: valueOf('email'), role: invitedRole })}
        >
          <Field label={t('email')}>
            <Input name="email" type="email" autoComplete="off" required />
          </Field>
          <Field label={t('role')} hint={t('rolesExplained')}>
            <Select value={invitedRole} options={roles} onChange={setInvitedRole} />
          </Field>
        </Form>
      </Dialog>
      {invite.data && (
        <Dialog
          open
          onClose={invite.reset}
          title={t('linkFor', { email: invite.variables.email })}
          description={t('linkOnce')}
        >
          <CodeBlock text={location.origin + invite.data.path} />
        </Dialog>
      )}
      {leaving && (
        <Confirm
          title={t('removeUser', { email: leaving.email })}
          description={t('removeUserEffect')}
          action={t('remove')}
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ id: leaving.id })}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </>
  );
}
