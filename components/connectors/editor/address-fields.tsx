import { useT } from '@/components/i18n';
import { Checkbox, Field, Input, Select } from '@/components/ui';
import type { SecretSummary } from '../types';
import type { Draft } from './draft';
import { messages } from './messages';

const EXAMPLES = {
  http: 'https://erp.example.com/api',
  openapi: 'https://erp.example.com/api',
  sql: 'postgres://reader@db.example.com/erp',
  mcp: 'https://tools.example.com/mcp',
};

interface Props {
  draft: Draft;
  isNew: boolean;
  secrets: SecretSummary[];
  onChange: (fields: Partial<Draft>) => void;
}

export function AddressFields({ draft, isNew, secrets, onChange }: Props) {
  const t = useT(messages);
  const { kind, auth, secret = '' } = draft;
  const isSql = kind === 'sql';
  const text = (field: 'name' | 'prefix' | 'url' | 'replicaUrl') => ({
    value: draft[field] ?? '',
    spellCheck: false,
    onChange: ({ target }: { target: HTMLInputElement }) => onChange({ [field]: target.value }),
  });
  const options = [
    { value: '', label: t('noSecret') },
    ...secrets.map(({ name, origins }) => ({ value: name, label: `${name} (${origins.join(', ')})` })),
  ];

  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <Field label={t('name')}>
        <Input required disabled={!isNew} placeholder="erp" {...text('name')} />
      </Field>
      <Field label={t('prefix')} hint={t('prefixHint')}>
        <Input {...text('prefix')} />
      </Field>
      <Field
        label={t('url')}
        hint={isSql ? t('sqlHint') : kind === 'mcp' && t('commandHint')}
        className={kind === 'mcp' ? 'sm:col-span-2' : undefined}
      >
        <Input required placeholder={EXAMPLES[kind]} {...text('url')} />
      </Field>
      {kind !== 'mcp' && (
        <Field label={t('replicaUrl')} hint={t('replicaHint')}>
          <Input {...text('replicaUrl')} />
        </Field>
      )}
      <Field label={t(isSql ? 'password' : 'secret')} hint={t('secretHint')}>
        <Select options={options} value={secret} onChange={(next) => onChange({ secret: next })} />
      </Field>
      {secret && !isSql && (
        <Field label={t('header')}>
          <Input
            required
            value={auth?.header ?? 'Authorization'}
            onChange={({ target }) => onChange({ auth: { ...auth, header: target.value } })}
          />
        </Field>
      )}
      {kind === 'mcp' && (
        <Checkbox
          className="sm:col-span-2"
          label={t('shared')}
          checked={draft.shared ?? false}
          onChange={(shared) => onChange({ shared })}
        />
      )}
    </div>
  );
}
