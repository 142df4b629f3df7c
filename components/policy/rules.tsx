import { useQuery } from '@tanstack/react-query';
import { useId } from 'react';
import { useMayOperate } from '@/components/access/use-me';
import { useProject, useTRPC } from '@/components/api';
import { useT } from '@/components/i18n';
import { messages } from './messages';
import { RuleList, type RuleRow } from './rule-list';
import { SaveBar } from './save-bar';
import type { StoredPolicy } from './settings';
import { Trial } from './trial';
import { usePolicyEdit } from './use-policy-edit';

interface Draft {
  transitions: RuleRow<'from' | 'to' | 'probability'>[];
  projections: RuleRow<'tool' | 'argument' | 'from' | 'path'>[];
}

const text = (cell: string | number) => String(cell).trim();

const rulesOf = ({ transitions, projections }: Draft) => ({
  transitions: transitions.map((row) => ({
    from: text(row.from),
    to: text(row.to),
    probability: Number(row.probability),
  })),
  projections: projections.map((row) => ({
    tool: text(row.tool),
    argument: text(row.argument),
    from: text(row.from),
    path: text(row.path),
  })),
});

export function Rules({ version, document }: StoredPolicy) {
  const t = useT(messages);
  const list = useId();
  const mayOperate = useMayOperate();
  const { data } = useQuery(useTRPC().tools.list.queryOptions({ projectId: useProject() }));
  const edit = usePolicyEdit<Draft>('rules', version);
  const shown = { transitions: document.transitions ?? [], projections: document.projections ?? [], ...edit.draft };
  const rules = rulesOf(shown);
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        edit.save({
          transitions: edit.draft.transitions && rules.transitions,
          projections: edit.draft.projections && rules.projections,
        });
      }}
    >
      <datalist id={list}>
        {data?.tools.map(({ declared: { name } }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <RuleList
        kind="transitions"
        rules={shown.transitions}
        onChange={(transitions) => edit.change({ transitions })}
        columns={[
          { key: 'from', label: t('transitions.from'), list },
          { key: 'to', label: t('transitions.to'), list },
          { key: 'probability', label: t('transitions.probability'), type: 'number', min: 0, max: 1, step: 'any' },
        ]}
      />
      <RuleList
        kind="projections"
        rules={shown.projections}
        onChange={(projections) => edit.change({ projections })}
        columns={[
          { key: 'tool', label: t('projections.tool'), list },
          { key: 'argument', label: t('projections.argument') },
          { key: 'from', label: t('projections.from'), list },
          { key: 'path', label: t('projections.path'), placeholder: '$.items[*].id' },
        ]}
      />
      {mayOperate && <Trial draft={rules} />}
      <SaveBar edit={edit} />
    </form>
  );
}
