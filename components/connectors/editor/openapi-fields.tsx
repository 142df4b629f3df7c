import { useMutation } from '@tanstack/react-query';
import { useProject, useTRPCClient } from '@/components/api';
import { useT } from '@/components/i18n';
import { Button, Checkbox, Field, Input, Notice } from '@/components/ui';
import type { Draft, ToolDraft } from './draft';
import { messages } from './messages';

const MAX_FILE_BYTES = 10 * 2 ** 20;

const isGet = ({ method }: ToolDraft) => method === 'GET';

/** Turns the chosen operations of a document into the tools of an HTTP connector. */
export function OpenApiFields({ draft, onChange }: { draft: Draft; onChange: (fields: Partial<Draft>) => void }) {
  const t = useT(messages);
  const [client, projectId] = [useTRPCClient(), useProject()];
  const read = useMutation({
    meta: { showsError: true },
    async mutationFn(file: File) {
      if (file.size > MAX_FILE_BYTES) throw new Error(t('tooLarge'));
      return client.connectors.readOpenApi.mutate({ projectId, document: await file.text() });
    },
    onSuccess: ({ operations, url }) =>
      onChange({ tools: operations.filter(isGet), ...(!draft.url && url && { url }) }),
  });
  const { operations = [], skipped = [] } = read.data ?? {};
  const chosen = new Set(draft.tools.map(({ name }) => name));
  const choose = (wanted: (tool: ToolDraft) => boolean) => onChange({ tools: operations.filter(wanted) });

  return (
    <>
      <Field label={t('document')} hint={t('documentHint')} error={read.error?.message}>
        <Input
          required
          type="file"
          accept=".json,.yaml,.yml"
          className="py-1 file:mr-3 file:font-medium"
          onChange={({ target }) => target.files?.[0] && read.mutate(target.files[0])}
        />
      </Field>
      {read.data && (
        <fieldset className="flex min-w-0 flex-col gap-2">
          <legend className="mb-1 font-medium">
            {t('operations', { chosen: chosen.size, all: operations.length })}
          </legend>
          <div className="flex gap-2">
            <Button size="sm" onClick={() => choose(() => true)}>
              {t('chooseAll')}
            </Button>
            <Button size="sm" onClick={() => choose(isGet)}>
              {t('chooseGets')}
            </Button>
            <Button size="sm" onClick={() => choose(() => false)}>
              {t('chooseNone')}
            </Button>
          </div>
          <div className="flex max-h-56 flex-col gap-1 overflow-auto rounded-lg border p-2">
            {operations.map(({ name, method, path }) => (
              <Checkbox
                key={name}
                checked={chosen.has(name)}
                onChange={(checked) => choose((tool) => (tool.name === name ? checked : chosen.has(tool.name)))}
                label={
                  <span className="font-mono text-xs">
                    {name} <span className="text-muted">{`${method} ${path}`}</span>
                  </span>
                }
              />
            ))}
          </div>
        </fieldset>
      )}
      {skipped.length > 0 && (
        <Notice tone="warning" title={t('skipped', { count: skipped.length })}>
          {skipped.map(({ name, reason }) => (
            <p key={name}>{`${name}: ${reason}`}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
