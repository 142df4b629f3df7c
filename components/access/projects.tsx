import { useMutation, useQuery } from '@tanstack/react-query';
import { Pencil, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTRPC, type Outputs } from '@/components/api';
import { useFormat, useT } from '@/components/i18n';
import { Button, Card, DataTable, Dialog, Field, IconButton, Input, QueryState, type Column } from '@/components/ui';
import { Form } from './form';
import { messages } from './messages';

type Project = Outputs['access']['projects'][number];

function ProjectDialog({ project, onClose }: { project?: Project; onClose: () => void }) {
  const t = useT(messages);
  const { access } = useTRPC();
  const options = { meta: { showsError: true }, onSuccess: onClose };
  const save = useMutation((project ? access.renameProject : access.createProject).mutationOptions(options));
  return (
    <Dialog open onClose={onClose} title={project ? t('rename', { name: project.name }) : t('newProject')}>
      <Form
        submit={t('save')}
        busy={save.isPending}
        error={save.error?.message}
        onSubmit={(valueOf) => save.mutate({ id: valueOf('id'), name: valueOf('name') })}
      >
        <Field label={t('name')}>
          <Input name="name" autoComplete="off" required maxLength={100} defaultValue={project?.name} />
        </Field>
        <Field label={t('id')} hint={t('idRule')}>
          <Input name="id" autoComplete="off" required readOnly={Boolean(project)} defaultValue={project?.id} />
        </Field>
      </Form>
    </Dialog>
  );
}

export function Projects() {
  const t = useT(messages);
  const format = useFormat();
  const projects = useQuery(useTRPC().access.projects.queryOptions());
  const [editing, setEditing] = useState<{ project?: Project }>();
  const columns: Column<Project>[] = [
    { id: 'name', header: t('name'), cell: ({ name }) => name },
    { id: 'id', header: t('id'), cell: ({ id }) => <code className="text-xs">{id}</code> },
    { id: 'created', header: t('created'), cell: ({ createdAt }) => format.dayAndTime(createdAt) },
    {
      id: 'actions',
      header: t('actions'),
      numeric: true,
      cell: (project) => (
        <IconButton icon={Pencil} label={t('rename', { name: project.name })} onClick={() => setEditing({ project })} />
      ),
    },
  ];
  const createButton = (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
      {t('newProject')}
    </Button>
  );
  return (
    <Card flush title={t('tabs.projects')} description={t('projectsExplained')} actions={createButton}>
      <QueryState query={projects}>
        {(rows) => <DataTable label={t('tabs.projects')} rows={rows} rowKey={({ id }) => id} columns={columns} />}
      </QueryState>
      {editing && <ProjectDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}
