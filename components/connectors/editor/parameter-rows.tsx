import { Plus, X } from 'lucide-react';
import { useT } from '@/components/i18n';
import { Button, Checkbox, Field, IconButton, Input, Select } from '@/components/ui';
import { PLACES, replaced, type ParameterDraft } from './draft';
import { messages } from './messages';

const TYPES = ['string', 'integer', 'number', 'boolean', 'array', 'object'];

interface Props {
  parameters: ParameterDraft[];
  isSql: boolean;
  onChange: (parameters: ParameterDraft[]) => void;
}

export function ParameterRows({ parameters, isSql, onChange }: Props) {
  const t = useT(messages);
  const added: ParameterDraft = {
    name: '',
    required: true,
    schema: { type: 'string' },
    ...(!isSql && { in: 'query' }),
  };
  return (
    <>
      {parameters.map(({ name, required, schema, in: place }, index) => {
        const change = (fields?: Partial<ParameterDraft>) => onChange(replaced(parameters, index, fields));
        const type = TYPES.find((known) => known === schema.type) ?? '';
        const types = [
          ...TYPES.map((value) => ({ value, label: value })),
          ...(type ? [] : [{ value: '', label: t('otherType') }]),
        ];
        return (
          <div key={index} className="flex flex-wrap items-end gap-2">
            <Field label={t('parameter', { label: `${isSql ? '$' : ''}${index + 1}` })} className="min-w-32 flex-1">
              <Input required value={name} onChange={(event) => change({ name: event.target.value })} />
            </Field>
            <Field label={t('type')}>
              <Select options={types} value={type} onChange={(next) => change({ schema: { type: next } })} />
            </Field>
            {place && (
              <Field label={t('sentIn')}>
                <Select
                  options={PLACES.map((value) => ({ value, label: t(`place.${value}`) }))}
                  value={place}
                  onChange={(next) => change({ in: next })}
                />
              </Field>
            )}
            <Checkbox
              className="h-8"
              label={t('required')}
              checked={required}
              onChange={(next) => change({ required: next })}
            />
            <IconButton icon={X} label={t('removeParameter')} onClick={() => change()} />
          </div>
        );
      })}
      <Button
        size="sm"
        variant="ghost"
        icon={Plus}
        className="self-start"
        onClick={() => onChange([...parameters, added])}
      >
        {t('addParameter')}
      </Button>
    </>
  );
}
