import { Plus, Route, Trash2 } from 'lucide-react';
import { useState, type ComponentProps } from 'react';
import { useMayOperate } from '@/components/access/use-me';
import { useT } from '@/components/i18n';
import { Button, Card, Empty, IconButton, Input } from '@/components/ui';
import { messages } from './messages';

const SHOWN_AT_FIRST = 50;

const NAME = 'minmax(9rem, 1fr)';
const WIDTHS = { transitions: `${NAME} ${NAME} 8rem auto`, projections: `repeat(3, ${NAME}) minmax(16rem, 2fr) auto` };

export type RuleRow<Key extends string> = Record<Key, string | number>;

interface RuleListProps<Key extends string> {
  kind: 'transitions' | 'projections';
  columns: ({ key: Key; label: string } & Omit<ComponentProps<'input'>, 'key'>)[];
  rules: RuleRow<Key>[];
  onChange: (rules: RuleRow<Key>[]) => void;
}

export function RuleList<Key extends string>({ kind, columns, rules, onChange }: RuleListProps<Key>) {
  const t = useT(messages);
  const mayOperate = useMayOperate();
  const [showsAll, setShowsAll] = useState(false);
  const blank = Object.fromEntries(columns.map(({ key }) => [key, ''])) as RuleRow<Key>;
  const grid = { gridTemplateColumns: WIDTHS[kind] };
  const add = (
    <Button icon={Plus} disabled={!mayOperate} onClick={() => onChange([blank, ...rules])}>
      {t(`${kind}.add`)}
    </Button>
  );
  return (
    <Card title={t(`${kind}.title`)} description={t(`${kind}.about`)} actions={add}>
      {rules.length === 0 ? (
        <Empty icon={Route} title={t(`${kind}.none`)}>
          {t('noRulesNext')}
        </Empty>
      ) : (
        <fieldset
          disabled={!mayOperate}
          style={grid}
          className="-m-1 grid min-w-0 items-center gap-2 overflow-x-auto p-1"
        >
          {columns.map(({ key, label }) => (
            <span key={key} aria-hidden className="text-xs font-medium">
              {label}
            </span>
          ))}
          <span />
          {(showsAll ? rules : rules.slice(0, SHOWN_AT_FIRST)).map((rule, index) => [
            ...columns.map(({ key, label, ...input }) => (
              <Input
                key={`${index} ${key}`}
                {...input}
                required
                spellCheck={false}
                className="font-mono text-xs"
                aria-label={t(`${kind}.cell`, { label, row: index + 1 })}
                value={rule[key]}
                onChange={(event) => onChange(rules.with(index, { ...rule, [key]: event.target.value }))}
              />
            )),
            <IconButton
              key={index}
              icon={Trash2}
              label={t(`${kind}.remove`, { row: index + 1 })}
              onClick={() => onChange(rules.toSpliced(index, 1))}
            />,
          ])}
        </fieldset>
      )}
      {!showsAll && rules.length > SHOWN_AT_FIRST && (
        <Button variant="ghost" className="mt-2" onClick={() => setShowsAll(true)}>
          {t('showAll', { count: rules.length })}
        </Button>
      )}
    </Card>
  );
}
