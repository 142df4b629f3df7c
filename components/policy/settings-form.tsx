import type { ReactNode } from 'react';
import { useMayOperate } from '@/components/access/use-me';
import { useT } from '@/components/i18n';
import { Field, Input, Switch, Textarea } from '@/components/ui';
import { FIELDS, textOf, valueOf, type FieldName, type Values } from './fields';
import { messages } from './messages';
import { SaveBar } from './save-bar';
import { usePolicyEdit } from './use-policy-edit';

interface SettingProps {
  name: FieldName;
  saved: string;
  inherited: string;
  draft: string | undefined;
  onChange: (text: string) => void;
}

function Setting({ name, saved, inherited, draft, onChange }: SettingProps) {
  const t = useT(messages);
  const { kind, ...limits } = FIELDS[name];
  const [label, hint] = [t(`field.${name}`), t(`hint.${name}`)];
  if (kind === 'flag') {
    return (
      <div className="col-span-full">
        <Switch
          label={label}
          checked={(draft ?? (saved || inherited)) === 'true'}
          onChange={(on) => onChange(String(on))}
        />
        <p className="text-muted text-xs">{hint}</p>
      </div>
    );
  }
  const control = {
    value: draft ?? saved,
    placeholder: inherited || (name.startsWith('maxWasted') ? t('noLimit') : ''),
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const isChanged = saved && draft !== undefined && draft !== saved;
  return (
    <Field label={label} hint={isChanged ? `${hint} ${t('savedValue', { value: saved })}` : hint}>
      {kind === 'lines' ? (
        <Textarea {...control} rows={3} spellCheck={false} className="font-mono text-xs" />
      ) : (
        <Input {...control} {...(kind === 'number' && { type: 'number', min: 0, step: 'any' })} {...limits} />
      )}
    </Field>
  );
}

interface SettingsFormProps {
  /** Tells this form's draft from the others'. */
  id: string;
  version: number;
  saved: Values;
  /** What holds where a field is left empty. */
  inherited: Values;
  /** Puts the changed values in their place in the policy. */
  place: (values: Values) => object;
  children: (fields: (names: FieldName[]) => ReactNode) => ReactNode;
}

export function SettingsForm({ id, version, saved, inherited, place, children }: SettingsFormProps) {
  const edit = usePolicyEdit<Record<FieldName, string>>(id, version);
  const mayOperate = useMayOperate();
  const fields = (names: FieldName[]) => (
    <fieldset disabled={!mayOperate} className="grid grid-cols-[repeat(auto-fill,minmax(14rem,1fr))] gap-4">
      {names.map((name) => (
        <Setting
          key={name}
          name={name}
          saved={textOf(saved[name])}
          inherited={textOf(inherited[name])}
          draft={edit.draft[name]}
          onChange={(text) => edit.change({ [name]: text })}
        />
      ))}
    </fieldset>
  );
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const values = Object.entries(edit.draft).map(
          ([name, text]) => [name, valueOf(name as FieldName, text)] as const,
        );
        edit.save(place(Object.fromEntries(values)));
      }}
    >
      {children(fields)}
      <SaveBar edit={edit} />
    </form>
  );
}
