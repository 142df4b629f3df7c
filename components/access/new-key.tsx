import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTRPC } from '@/components/api';
import { DEMO_PROJECT, useProject } from '@/components/api/project';
import { useT } from '@/components/i18n';
import { Checkbox, CodeBlock, Dialog, Field, Input, Select } from '@/components/ui';
import { Form } from './form';
import { messages } from './messages';

const SCOPES = ['link', 'gateway', 'ingest', 'metrics'] as const;

const linkSnippet = () => `import { forerunConsole } from '@forerun/engine/console';

forerunConsole({
  url: '${location.origin}',
  apiKey: process.env.FORERUN_API_KEY,
}).connect(engine);`;

export function NewKey({ onClose }: { onClose: () => void }) {
  const t = useT(messages);
  const { access } = useTRPC();
  const shown = useProject();
  const { data: projects = [] } = useQuery(access.projects.queryOptions());
  const [projectId, setProjectId] = useState(shown === DEMO_PROJECT ? 'default' : shown);
  const [scopes, setScopes] = useState<(typeof SCOPES)[number][]>([]);
  const create = useMutation(access.createKey.mutationOptions({ meta: { showsError: true } }));
  const options = projects.filter(({ id }) => id !== DEMO_PROJECT).map(({ id, name }) => ({ value: id, label: name }));

  if (create.data) {
    return (
      <Dialog open onClose={onClose} title={t('keyMade')} description={t('keyOnce')}>
        <CodeBlock text={create.data.secret} />
        {scopes.includes('link') && <CodeBlock text={linkSnippet()} />}
      </Dialog>
    );
  }
  return (
    <Dialog open onClose={onClose} title={t('newKey')}>
      <Form
        submit={t('createKey')}
        busy={create.isPending}
        error={create.error?.message}
        onSubmit={(valueOf) => create.mutate({ projectId, scopes, name: valueOf('name') })}
      >
        <Field label={t('name')} hint={t('keyNameHint')}>
          <Input name="name" autoComplete="off" required maxLength={100} />
        </Field>
        <Field label={t('project')}>
          <Select value={projectId} options={options} onChange={setProjectId} />
        </Field>
        <fieldset className="flex flex-col gap-1">
          <legend className="mb-1 text-xs font-medium">{t('scopes')}</legend>
          {SCOPES.map((scope) => (
            <Checkbox
              key={scope}
              label={t(`scope.${scope}`)}
              checked={scopes.includes(scope)}
              onChange={(on) => setScopes(on ? [...scopes, scope] : scopes.filter((other) => other !== scope))}
            />
          ))}
        </fieldset>
      </Form>
    </Dialog>
  );
}
